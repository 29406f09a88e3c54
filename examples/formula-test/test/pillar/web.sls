motd:
  text: Web servers only. Welcome
