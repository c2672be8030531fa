services:
  web:
    image: "shop/web:1.4"
    command: ["serve", "--port", "8080", "--quiet"]
    ports:
      - 8080:80
      - "22:22"
    environment:
      - MODE=live
      - GREETING="good day"

    limits: { cpus: 0.5, memory: 256M }
  store:
    volumes:
      - ./data:/var/lib/store:ro
      - { type: tmpfs, target: /tmp, size: 64 }
    check: { test: [CMD, ping, -q], every: 10s, retries: 3 }
networks:
  default:
