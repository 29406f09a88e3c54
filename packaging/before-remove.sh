# Keys, config and the job cache stay.
if [ -d /run/systemd/system ]; then
  for unit in salt-master salt-minion salt-api; do systemctl disable --now "$unit" 2>/dev/null || :; done
fi
