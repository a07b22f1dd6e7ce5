# Node is needed only to build the pocket edition, so it stays in this stage.
FROM python:3.13-slim-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/qaid
RUN /opt/qaid/bin/pip install --quiet --disable-pip-version-check '.[postgresql]'
RUN /opt/qaid/bin/qaid pocket -o /opt/qaid/pocket

FROM python:3.13-slim-trixie
RUN useradd --system qaid && install -d -o qaid -m 700 /data
COPY --from=build /opt/qaid /opt/qaid
ENV PATH=/opt/qaid/bin:$PATH QAID_DATA=/data QAID_POCKET=/opt/qaid/pocket
USER qaid
VOLUME /data
EXPOSE 8000
CMD ["qaid", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "2"]
