# Any Debian with Python 3.11 or later at the same path in both will do.
ARG BUILD_BASE=python:3.11-bookworm
ARG BASE=python:3.11-slim-bookworm

FROM ${BUILD_BASE} AS build
COPY . /source
# The build hook fetches Node for itself, and builds the browser app into the package.
RUN python -m venv /opt/toadstool \
    && /opt/toadstool/bin/pip install --no-cache-dir --prefer-binary "/source[uvicorn]"

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home toadstool && install -d -o toadstool -g toadstool -m 700 /data
COPY --from=build /opt/toadstool /opt/toadstool
ENV PATH=/opt/toadstool/bin:$PATH PORT=8000 TOADSTOOL_DATA_DIR=/data TOADSTOOL_JSON_LOGS=on
USER 10001
# Mount a volume here, unless DATABASE_URL is set. Some platforms refuse an image that declares one.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["toadstool"]
CMD ["serve", "--host", "0.0.0.0"]
