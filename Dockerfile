FROM python:3.11-bookworm AS build
COPY . /source
# The build hook fetches Node for itself, and builds the browser app into the package.
RUN python -m venv /opt/toadstool && /opt/toadstool/bin/pip install --no-cache-dir "/source[uvicorn]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home toadstool && install -d -o toadstool -g toadstool -m 700 /data
COPY --from=build /opt/toadstool /opt/toadstool
ENV PATH=/opt/toadstool/bin:$PATH TOADSTOOL_DATA_DIR=/data TOADSTOOL_JSON_LOGS=on
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["toadstool"]
CMD ["serve", "--host", "0.0.0.0"]
