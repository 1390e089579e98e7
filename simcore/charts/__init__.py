"""Results as plotly figures. Nothing here needs Streamlit, so the charts work in a notebook."""
