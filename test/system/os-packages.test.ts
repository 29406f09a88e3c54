// Needs `pnpm build:binaries`. No build of the repository is used: only the packages go into the bed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Bed, BIN } from './bed/bed.js';
import { eventually } from '../support/sandbox.js';

const BINARIES = join(BIN, '../binaries');

async function bareBed() {
  const bed = await Bed.boot();
  onTestFinished(() => bed.stop());
  return { bed, sh: (script: string) => bed.sh(`PATH=/usr/sbin:/usr/bin\n${script}`) };
}

test.skipIf(!existsSync(BINARIES))(
  'the .deb runs a fleet with no Node or Python, and an upgrade keeps it whole',
  async () => {
    const { bed, sh } = await bareBed();
    await sh(
      'for name in node nodejs python3 python; do for file in $(type -ap $name); do umount -q $file || :; rm -f $file; done; done',
    );
    expect(await sh('type -P node python3 || :')).toBe('');
    await sh(`dpkg -i ${BINARIES}/*.deb; printf 'master: 127.0.0.1\\nid: box\\n' >>/etc/salt/minion`);
    await bed.write('/srv/salt/top.sls', "base: {'*': [motd]}\n");
    await bed.write('/srv/salt/motd.sls', '/etc/motd:\n  file.managed:\n    - contents: {{ pillar.greeting }}\n');
    await bed.write('/srv/pillar/top.sls', "base: {'*': [site]}\n");
    await bed.write('/srv/pillar/site.sls', 'greeting: hello {{ grains.id }}\n');
    await sh('systemctl enable --now salt-master salt-minion');
    await eventually(() => sh('salt-key -l unaccepted | grep box'));
    await sh('salt-key -y -a box');
    await eventually(() => sh('salt box test.ping'));
    await sh('salt box state.apply');
    expect(await bed.read('/etc/motd')).toBe('hello box\n');
    expect(await sh('stat -c %a:%U /var/cache/salt-ts-addons')).toBe('700:root');

    const facts = 'salt-key -F; cat /etc/salt/minion; salt-run jobs.list_jobs search_function=state.apply';
    const [before, pid] = [await sh(facts), await sh('cat /run/salt-master.pid')];
    await sh(`dpkg-deb -R ${BINARIES}/*.deb /tmp/next; sed -i 's/^Version:.*/&.1/' /tmp/next/DEBIAN/control
    echo '# new' >>/tmp/next/etc/salt/master; dpkg-deb -Znone -b /tmp/next /tmp/next.deb; dpkg -i /tmp/next.deb`);
    await eventually(() => sh('salt box test.ping'));
    expect(await sh('cat /run/salt-master.pid')).not.toBe(pid);
    expect(await sh(facts)).toBe(before);
    expect(await sh("dpkg-query -Wf '${Conflicts}' salt-ts")).toContain('salt-minion');
  },
);

test.skipIf(!existsSync(BINARIES))('the .rpm installs working commands, and keeps an edited config', async () => {
  const { sh } = await bareBed();
  // The bed's libraries are Debian's, which rpm does not know of.
  const install = `rpm -U --nodeps --force ${BINARIES}/*.rpm`;
  await sh(`${install}; echo 'id: box' >>/etc/salt/minion; ${install}`);
  expect(await sh('salt-call --local --out=txt grains.get id')).toBe('local: box');
  expect(await sh('rpm -q --conflicts salt-ts')).toContain('salt-minion');
});

const HOLDINGS = 'cd /etc/salt; cat pki/minion/minion.pem minion.d/own.conf minion_id /var/cache/salt/master/master.db';
const FILL = `mkdir -p /etc/salt/{pki/minion,minion.d} /var/cache/salt/master; cd /etc/salt; echo 'id: edited' >>minion
  echo key >pki/minion/minion.pem; echo '# own' >minion.d/own.conf; echo id >minion_id; echo jobs >/var/cache/salt/master/master.db`;
const HELD = 'key\n# own\nid\njobs';

test.skipIf(!existsSync(BINARIES))(
  "the .deb takes the place of Salt's, and neither that nor its removal costs a key or a setting",
  async () => {
    const { sh } = await bareBed();
    await sh(`mkdir -p /tmp/salt/{DEBIAN,etc/salt}; cd /tmp/salt
      printf 'Package: salt-minion\\nVersion: 3007.8\\nArchitecture: all\\nMaintainer: a\\nDescription: a\\n' >DEBIAN/control
      echo 'master: 127.0.0.1' >etc/salt/minion; echo /etc/salt/minion >DEBIAN/conffiles
      dpkg-deb -b . /tmp/salt.deb; dpkg -i /tmp/salt.deb; ${FILL}`);
    const kept = `${HELD}\nmaster: 127.0.0.1\nid: edited`;
    await sh(`apt-get install -qy -o Dpkg::Options::=--force-confold ${BINARIES}/*.deb`);
    expect(await sh(`${HOLDINGS} minion`)).toBe(kept);

    await sh('systemctl enable salt-minion; dpkg -r salt-ts');
    expect(await sh(`${HOLDINGS} minion`)).toBe(kept);
    expect(await sh('find /etc/systemd/system /usr/bin -name "salt*"')).toBe('');
    await sh('dpkg -P salt-ts');
    expect(await sh(HOLDINGS)).toBe(HELD);
  },
);

test.skipIf(!existsSync(BINARIES))('removing the .rpm costs no key, and leaves an edited config in place', async () => {
  const { sh } = await bareBed();
  await sh(`rpm -U --nodeps ${BINARIES}/*.rpm; ${FILL}; rpm -e --nodeps salt-ts`);
  expect(await sh(`${HOLDINGS}; tail -1 minion`)).toBe(`${HELD}\nid: edited`);
});
