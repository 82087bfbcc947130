# A digest of three sample feeds, which needs no key and no network:
#
#   aiflow digest --config configs/demo/config.yaml
#
# The stories are made up, and carry no dates so that the result is the same on
# any day. A second run with the same state folder delivers what is left.
digest:
  feeds:
    - small-servers.xml
    - storage-notes.atom
    - workbench.json
  interests: >
    Running services on a small server: backups, SQLite databases, systemd and
    memory use. Also Go and testing. No keyboards or gardening.
  mute:
    - sponsored
  max_items: 4
