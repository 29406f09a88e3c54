import { AsyncLocalStorage } from 'node:async_hooks';
import { SaltError, type Source, type Value } from '@salt-ts/core/internal';
import { errorOf } from './fault.js';
import { Helper, type Request } from './helper.js';
import { pythonProgram } from './program.js';

export interface PythonRequest extends Omit<Request, 'tree'> {
  /** Where the copies of the tree's folders are. */
  readonly folder: string;
  /** The file that the request is about, as its author knows it. */
  readonly file: string;
  /** The texts that were sent to be run, by the time of the reply. */
  readonly sources?: readonly Source[] | undefined;
  /** Whether later requests may rely on what this one leaves in the helper. Otherwise an idle helper ends. */
  readonly keeps: boolean;
}

const helpers = new Map<string, Helper>();
const tree = { stamp: '', edition: 0 };

const answering = new AsyncLocalStorage<true>();
let openAnswers = 0;

/** Whether Python is waiting for the work that asks this. */
export const isCalledByPython = (): boolean => answering.getStore() === true;

function marked(answer: Request['answer']): Request['answer'] {
  return (op, body) => {
    openAnswers += 1;
    // Every promise costs more while the storage is on.
    return answering.run(true, answer, op, body).finally(() => --openAnswers === 0 && answering.disable());
  };
}

/** Has the tree's modules loaded anew if their files have another `stamp` than before, or if `anyway`. */
export function followTree(stamp: string, anyway = false): void {
  if (anyway || stamp !== tree.stamp) tree.edition += 1;
  tree.stamp = stamp;
}

/** Has this process's helper answer a request, and starts it if need be. An exception becomes an error at its line. */
export async function askPython(request: PythonRequest): Promise<Value> {
  const program = pythonProgram(request.opts);
  const known = helpers.get(program);
  const helper = known?.isOpen ? known : new Helper(program);
  helpers.set(program, helper);
  helper.isKept ||= request.keeps;
  const reply = await helper.ask({
    ...request,
    answer: marked(request.answer),
    tree: { folder: request.folder, edition: tree.edition },
  });
  if ('value' in reply) return reply.value;
  if ('fault' in reply) throw errorOf(reply.fault, { program, sources: request.sources, folder: request.folder });
  const isUnusable = /is not installed$|cannot start|is older than/.test(reply.ended);
  throw new SaltError(
    'no-python',
    `${request.file} ${isUnusable ? 'needs Python, but' : 'did not finish:'} ${reply.ended}`,
    {
      help: isUnusable ? 'install Python 3, or set python_executable' : undefined,
    },
  );
}
