services:
  president:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the database belongs on the volume.
      PRESIDENT_DATABASE: /data/president.db
    volumes:
      - data:/data
      # Backups are in /data too. To keep them on another disk, give a folder there to the user 10001, mount it
      # as below, and put PRESIDENT_BACKUP_FOLDER=/backups in .env.
      # - /mnt/backups/president:/backups
    restart: unless-stopped
    init: true
    logging:
      driver: local # It rotates, which the default does not.

volumes:
  data:
