import { eventually, freePorts, jidIn, run, Sandbox, start } from './sandbox.js';

interface FleetPlan {
  files?: Record<string, string | Uint8Array>;
  master?: object;
  /** Each id with its extra settings. */
  minions: Record<string, object>;
}

/** A real master and real minions on loopback. Call `stop` when done. */
export class Fleet extends Sandbox {
  readonly daemons = new Map<string, ReturnType<typeof start>>();
  ports: number[] = [];

  /** Writes the configs, and starts nothing. */
  static async plan({ files, master, minions }: FleetPlan) {
    const fleet = new Fleet(files);
    const [publish_port, ret_port] = (fleet.ports = await freePorts(2));
    fleet.configure('master', 'master', { auto_accept: true, publish_port, ret_port, ...master });
    for (const [id, settings] of Object.entries(minions)) {
      fleet.configure('minion', id, { id, master_port: ret_port, acceptance_wait_time: 1, ...settings });
    }
    return fleet;
  }

  /** Starts everything, and waits until every minion answers. */
  static async start(plan: FleetPlan) {
    const fleet = await Fleet.plan(plan);
    for (const name of ['master', ...Object.keys(plan.minions)]) fleet.launch(name);
    await fleet.waitFor(...Object.keys(plan.minions)).catch(async (error) => {
      await fleet.stop();
      throw error;
    });
    return fleet;
  }

  /** Starts the master, or the minion with this id. */
  launch(name: string, ...args: string[]) {
    const daemon = start(name === 'master' ? 'salt-master' : 'salt-minion', ['-c', this.path(`${name}/etc`), ...args]);
    this.daemons.set(name, daemon);
    return daemon;
  }

  async end(name: string, signal: NodeJS.Signals = 'SIGTERM') {
    const daemon = this.daemons.get(name);
    this.daemons.delete(name);
    daemon?.child.kill(signal);
    return daemon?.ended;
  }

  logOf(name: string) {
    return this.daemons.get(name)?.seen.stderr ?? '';
  }

  waitFor(...ids: string[]) {
    const pinged = async () => {
      const { code, stdout, stderr } = await this.tool('salt', '-L', ids.join(','), 'test.ping');
      const logs = [...this.daemons.values()].map(({ seen }) => seen.stderr).join('');
      if (code !== 0 || ids.some((id) => !stdout.includes(`${id}:`))) throw new Error(stdout + stderr + logs);
    };
    return eventually(pinged);
  }

  /** Starts a command, such as `salt` or `salt-key`, with the master's config. */
  startTool(command: string, ...args: string[]) {
    return start(command, ['-c', this.path('master/etc'), ...args]);
  }

  /** Runs one to its end. */
  tool(command: string, ...args: string[]) {
    return this.startTool(command, ...args).ended;
  }

  /** The returns of a `salt` command, by minion. */
  async salt(...args: string[]) {
    return JSON.parse((await this.tool('salt', '--static', '--out=json', ...args)).stdout);
  }

  /** Sends a job without waiting for it, and gives its jid. */
  async publish(...args: string[]) {
    const { stdout, stderr } = await this.tool('salt', '--async', ...args);
    return jidIn(stdout + stderr);
  }

  /** A runner's return. */
  async runner(...args: string[]) {
    return JSON.parse((await this.tool('salt-run', '--out=json', ...args)).stdout);
  }

  saltCall(id: string, ...args: string[]) {
    return run('salt-call', ['-c', this.path(`${id}/etc`), ...args]);
  }

  async stop() {
    await Promise.all([...this.daemons.keys()].map((name) => this.end(name)));
    this.remove();
  }
}
