services:
  president:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the database belongs on the volume.
      PRESIDENT_DATABASE: /data/president.db
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    logging:
      driver: local # It rotates, which the default does not.

volumes:
  data:
