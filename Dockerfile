FROM python:3.13-slim

RUN useradd --create-home --uid 1000 dice
WORKDIR /srv/dice-puzzles
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY .streamlit .streamlit
COPY app.py .
COPY pages pages
COPY simcore simcore

# glibc would otherwise keep a pool of freed memory for every thread.
ENV MALLOC_ARENA_MAX=2 \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_HEADLESS=true
USER 1000
EXPOSE 8501
HEALTHCHECK --start-period=20s CMD ["python", "-m", "simcore.health"]
CMD ["python", "-m", "simcore.web.launcher"]
