import { COMMON_FLAGS, type Command, OUTPUT_FLAGS, STDIN_FLAGS } from '@salt-ts/config/internal';

const ONLY_SYNCED = 'put the files in _modules or _states in a file root, and sync them';

export const SALT_CALL = {
  name: 'salt-call',
  usage: '[options] <function> [arguments]',
  summary: 'Run a function on this machine.',
  flags: {
    ...COMMON_FLAGS,
    local: { names: ['--local'], type: 'switch', doc: 'Use local files and pillar, and no master.' },
    fileRoots: { names: ['--file-root'], type: 'texts', doc: 'A folder of states to use instead. Implies --local.' },
    pillarRoots: {
      names: ['--pillar-root'],
      type: 'texts',
      doc: 'A folder of pillar to use instead. Implies --local.',
    },
    id: { names: ['--id'], type: 'text', sets: 'id', doc: 'The minion id to use.' },
    master: { names: ['--master'], type: 'text', sets: 'master', doc: 'The master to use.' },
    cachedir: { names: ['--cachedir'], type: 'text', sets: 'cachedir', doc: 'The cache folder.' },
    timeout: {
      names: ['-t', '--timeout'],
      type: 'number',
      sets: 'auth_timeout',
      doc: 'Seconds to wait for the master.',
    },
    grains: { names: ['-g', '--grains'], type: 'switch', doc: 'Show the grains.' },
    skipGrains: { names: ['--skip-grains'], type: 'switch', doc: 'Run with no grains.' },
    freshGrains: {
      names: ['--refresh-grains-cache'],
      type: 'switch',
      doc: 'Read the grains afresh, as every call does.',
    },
    doc: {
      names: ['-d', '--doc', '--documentation'],
      type: 'switch',
      doc: 'Show the documentation of a module or function.',
    },
    passthrough: { names: ['--retcode-passthrough'], type: 'switch', doc: "Exit with the function's own status." },
    metadata: { names: ['--metadata'], type: 'switch', doc: "Show the job's record, not only its return." },
    setMetadata: { names: ['--set-metadata'], type: 'text', doc: 'YAML to keep with the job, to find it by later.' },
    ...STDIN_FLAGS,
    noParse: { names: ['--no-parse'], type: 'texts', doc: 'Keywords, with commas between, whose values stay text.' },
    noReturn: {
      names: ['--no-return-event'],
      type: 'switch',
      sets: 'no_return_event',
      doc: 'Do not report the result to the master.',
    },
    ...OUTPUT_FLAGS,
    returner: {
      names: ['--return'],
      type: 'text',
      sets: 'return',
      doc: 'Returners that also get the result, with commas between.',
    },
    moduleDirs: { names: ['-m', '--module-dirs', '--states-dir'], type: 'unsupported', doc: ONLY_SYNCED },
    executors: { names: ['--module-executors', '--executor-opts'], type: 'unsupported', doc: 'there are no executors' },
    proxy: { names: ['--proxyid'], type: 'unsupported', doc: 'there are no proxy minions' },
    debugging: {
      names: ['--hard-crash', '--enable-profiling', '--profiling-path'],
      type: 'unsupported',
      doc: 'set SALT_TS_STACK=1 for stack traces, or use node --cpu-prof',
    },
  },
} as const satisfies Command;
