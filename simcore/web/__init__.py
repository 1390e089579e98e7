"""The dashboard: the only part of simcore that uses Streamlit."""
