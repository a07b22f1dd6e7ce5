# QAID_DOMAIN=qaid.example.org docker compose up --detach --build
services:
  qaid:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      QAID_PUBLIC_URL: https://${QAID_DOMAIN:?Set QAID_DOMAIN to the name of this server}
      # Its port is not published, so only Caddy can reach it.
      QAID_TRUSTED_PROXIES: "*"
    volumes:
      - data:/data

  caddy:
    image: caddy:2.10
    restart: unless-stopped
    environment:
      QAID_DOMAIN: ${QAID_DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
