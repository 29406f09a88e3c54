import { timerDelay } from '@salt-ts/config/internal';
import { type Dict, errorCode, SaltError } from '@salt-ts/core/internal';
import type { Session } from '@salt-ts/transport/internal';
import type { Services } from '../services.js';
import { startWorker } from '../worker-process.js';
import { ORCHESTRATION, type Orchestration, type OrchestrationResult } from './messages.js';

/** Each is a process. The limit also ends an orchestration that starts itself. */
const MAX_RUNNING = 32;

/** Runs each orchestration in a process of its own: one may take hours, and must not hold a pillar worker. */
export class Orchestrator {
  readonly #services: Pick<Services, 'config' | 'log'>;
  readonly #running = new Set<Session>();

  constructor(services: Pick<Services, 'config' | 'log'>) {
    this.#services = services;
  }

  async run(orchestration: Orchestration, onProgress?: (progress: Dict) => void): Promise<OrchestrationResult> {
    const { config, log } = this.#services;
    if (this.#running.size >= MAX_RUNNING) {
      const help = 'wait for some to end, and check that none starts itself';
      throw new SaltError('busy', `${MAX_RUNNING} orchestrations are running already`, { help });
    }
    const seconds = config.number('render_timeout');
    let isOverdue = false;
    const session = startWorker(config.opts, log, (progress) => {
      // Rendering is over once a state starts.
      clearTimeout(deadline);
      onProgress?.(progress);
    });
    const deadline = setTimeout(
      () => {
        isOverdue = true;
        session.close();
      },
      timerDelay(seconds * 1000),
    );
    this.#running.add(session);
    try {
      return ORCHESTRATION.reply(await session.request('orchestrate', orchestration), 'the orchestration');
    } catch (error) {
      if (errorCode(error) !== 'disconnected') throw error;
      if (!isOverdue) throw new SaltError('worker-failed', "the orchestration's process ended before it was done");
      const help = 'if it needs longer, raise render_timeout';
      throw new SaltError('too-slow', `the orchestration was still rendering after ${seconds} seconds`, { help });
    } finally {
      clearTimeout(deadline);
      this.#running.delete(session);
      session.close();
    }
  }

  close(): void {
    for (const session of this.#running) session.close();
  }
}
