# rpm renames an edited config. Without it, whatever is installed next would look for the default master.
for config in /etc/salt/master /etc/salt/minion; do
  if [ -e "$config.rpmsave" ] && [ ! -e "$config" ]; then cp -p "$config.rpmsave" "$config"; fi
done
