"""What an address can say, and how it is read and written. Nothing here knows Streamlit."""
