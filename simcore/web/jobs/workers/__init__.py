"""The processes that do the pages' work. Nothing here imports Streamlit. See docs/server.md."""
