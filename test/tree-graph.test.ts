import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';
import { largeTree, treeProject, WEB_TREE } from './support/tree-project.js';

const MARKUP = '</script><img src=x onerror=alert(1)>"`';
const ODD = `'${MARKUP}':\n  cmd.run:\n    - name: login {{ pillar.db.password }}\n    - require: [absent]\n`;

const CHROMIUM = program('chromium') ?? program('chromium-browser');
const OFFLINE = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((one) => `--disable-${one}`);

test('draws Mermaid and DOT, with odd text escaped and secrets masked', () => {
  const box = treeProject({ ...WEB_TREE, 'salt/base.sls': ODD });
  expect(box.saltTs('graph')).toEqual({
    code: 0,
    stderr: expect.stringContaining('names "absent"'),
    stdout: `flowchart LR
  subgraph g0["base"]
    s0["#60;/script#62;#60;img src=x onerror=alert#40;1#41;#62;#34;#96;<br>cmd.run<br>login ${'#42;'.repeat(8)}"]
  end
  subgraph g1["nginx"]
    s1["nginx<br>pkg.installed"]
    s2["nginx-conf<br>file.managed<br>/etc/nginx.conf"]
    s3["nginx-service<br>service.running<br>nginx"]
  end
  s1 --> s2
  s2 -. watch .-> s3
  style s0 stroke:#d1242f,stroke-width:3px
`,
  });
  box.saltTs('graph', '-o', 'graph.dot');
  expect(box.read('graph.dot')).toContain('alert(1)>\\"`\\ncmd.run\\nlogin ********", color=red];');
  expect(box.read('graph.dot')).toContain('  s1 -> s2;\n  s2 -> s3 [label="watch", style=dashed];\n}\n');
});

test('draws nothing for a tree that does not compile', () => {
  const ran = treeProject({ ...WEB_TREE, 'salt/base.sls': '{{ nothing }}' }).saltTs('graph');
  expect(ran).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('salt/base.sls:1') });
});

test.skipIf(!CHROMIUM)('the page of 400 states works in a browser', async () => {
  const files = { ...WEB_TREE, ...largeTree(20) };
  const box = treeProject({
    ...files,
    'salt/top.sls': `${files['salt/top.sls']}  'web*': [odd]\n`,
    'salt/odd.sls': ODD,
  });
  expect(box.saltTs('graph', '-o', 'graph.html').code).toBe(0);
  expect(box.read('graph.html')).not.toContain('hunter2');

  const browser = await (await import('playwright-core')).chromium.launch({ executablePath: CHROMIUM, args: OFFLINE });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  const [complaints, requests] = [[] as string[], [] as string[]];
  page
    .on('console', (message) => complaints.push(message.text()))
    .on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  const url = pathToFileURL(box.path('graph.html')).href;
  await page.goto(url);
  expect(await page.locator('.state').count()).toBe(401);
  const boxOf = async (selector: string) => (await page.locator(selector).boundingBox())!;
  const whole = await boxOf('#world');
  expect([whole.x > 0, whole.x + whole.width < 1400, whole.y + whole.height < 800]).toEqual([true, true, true]);

  await page.mouse.move(700, 400);
  await page.mouse.down();
  await page.mouse.move(750, 400);
  await page.mouse.up();
  expect((await boxOf('#world')).x).toBeCloseTo(whole.x + 50, 0);
  await page.mouse.wheel(0, -300);
  await eventually(async () => expect((await boxOf('#world')).width).toBeGreaterThan(whole.width * 1.5));
  await page.click('#fit');

  await page.locator('.state', { hasText: 'file.managed: redis-config-tls' }).click();
  expect(await page.locator('aside h3').first().textContent()).toBe('salt/redis/config.sls:7');
  expect(await page.locator('.line.own').first().textContent()).toBe('redis-config-{{ part }}:\n');
  expect(await page.locator('#lit .link').count()).toBe(2);
  await page.locator('.jump', { hasText: 'redis-service' }).click();
  expect(await page.locator('aside h2').textContent()).toBe('redis-service');

  await page.fill('#search', 'TLS file');
  expect([await page.locator('.hit').count(), await page.textContent('#found')]).toEqual([20, '20 found']);
  await page.fill('#search', 'onerror');
  await page.press('#search', 'Enter');
  expect(await page.locator('aside h2').textContent()).toBe(MARKUP);
  expect(await page.locator('aside .fault').textContent()).toContain('"absent"');
  expect([await page.locator('img').count(), complaints, requests]).toEqual([0, [], [url]]);
});
