# A first install starts nothing: one package holds both daemons, and only the operator knows which this host needs.
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
  for unit in salt-master salt-minion salt-api; do
    if systemctl is-active --quiet "$unit"; then systemctl restart "$unit"; fi
  done
fi
