"""The least that a Streamlit page with a slider and three small plotly charts can be."""

import plotly.graph_objects as go
import streamlit as st

st.title("Bare")
size = st.select_slider("Size", range(2, 31), 6)
st.markdown(f"The answer is {size}.")
for power in (1, 2, 3):
    st.plotly_chart(go.Figure(go.Bar(y=[(x + size) ** power for x in range(10)]), {"height": 320}))
