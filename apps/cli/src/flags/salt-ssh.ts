import { COMMON_FLAGS, type Command, OUTPUT_FLAGS } from '@salt-ts/config/internal';
import { ARGUMENT_FLAGS, TARGET_FLAGS } from './shared.js';

const { pcre, list, grain, grain_pcre, nodegroup, range, compound, delimiter, hosts } = TARGET_FLAGS;

export const SALT_SSH = {
  name: 'salt-ssh',
  usage: "[options] '<target>' <function> [arguments]",
  summary: "Run a function on the roster's hosts, which need only sshd and a shell.",
  flags: {
    pcre,
    list,
    grain,
    grain_pcre,
    nodegroup,
    range,
    compound,
    delimiter,
    hosts,
    raw: {
      names: ['-r', '--raw', '--raw-shell'],
      type: 'switch',
      doc: 'Run the words as a shell command, with no runtime.',
    },
    roster: { names: ['--roster'], type: 'text', choices: ['flat'], doc: 'The kind of roster.' },
    rosterFile: {
      names: ['--roster-file'],
      type: 'text',
      sets: 'roster_file',
      doc: 'The roster. Default: "roster" in the config folder.',
    },
    maxProcs: {
      names: ['--max-procs'],
      type: 'number',
      sets: 'ssh_max_procs',
      doc: 'How many hosts to work on at once. Default: 25.',
    },
    static: { names: ['-s', '--static'], type: 'switch', doc: 'Print all returns at the end, as one document.' },
    verbose: { names: ['-v', '--verbose'], type: 'switch', doc: 'Show the job id.' },
    jid: { names: ['--jid'], type: 'text', doc: 'The job id to use.' },
    noParse: ARGUMENT_FLAGS.noParse,
    wipe: {
      names: ['-w', '--wipe'],
      type: 'switch',
      sets: 'ssh_wipe',
      doc: 'Remove the runtime from the host afterwards.',
    },
    randomFolder: {
      names: ['-W', '--rand-thin-dir'],
      type: 'switch',
      sets: 'rand_thin_dir',
      doc: 'Use a new folder on the host, and remove it afterwards.',
    },
    resend: {
      names: ['-t', '--regen-thin', '--thin'],
      type: 'switch',
      sets: 'regen_thin',
      doc: 'Send the runtime although the host has it.',
    },
    refresh: {
      names: ['--refresh', '--refresh-cache'],
      type: 'switch',
      doc: "Read the hosts' grains afresh, as every call does.",
    },
    fileRefs: {
      names: ['--extra-filerefs'],
      type: 'text',
      doc: 'Files that the job needs. Every file is served on demand, so none need be named.',
    },
    user: {
      names: ['--user'],
      type: 'text',
      sets: 'ssh_user',
      doc: 'The user to log in as, unless the roster names one.',
    },
    passwd: { names: ['--passwd'], type: 'text', sets: 'ssh_passwd', doc: 'The password, unless the roster has one.' },
    askpass: { names: ['--askpass'], type: 'switch', doc: 'Ask for that password.' },
    priv: { names: ['--priv'], type: 'text', sets: 'ssh_priv', doc: 'The private key.' },
    privPasswd: { names: ['--priv-passwd'], type: 'text', sets: 'ssh_priv_passwd', doc: "The key's passphrase." },
    identitiesOnly: {
      names: ['--identities-only'],
      type: 'switch',
      sets: 'ssh_identities_only',
      doc: "Offer only that key, not the agent's.",
    },
    keyDeploy: {
      names: ['--key-deploy'],
      type: 'switch',
      doc: "First add the master's key to the login's authorized_keys.",
    },
    sudo: { names: ['--sudo'], type: 'switch', sets: 'ssh_sudo', doc: 'Run through sudo.' },
    ignoreHostKeys: {
      names: ['-i', '--ignore-host-keys'],
      type: 'switch',
      sets: 'ignore_host_keys',
      doc: 'Accept host keys unchecked, and record new ones.',
    },
    noHostKeys: {
      names: ['--no-host-keys'],
      type: 'switch',
      sets: 'no_host_keys',
      doc: 'Neither check nor record host keys.',
    },
    sshOptions: {
      names: ['--ssh-option'],
      type: 'texts',
      sets: 'ssh_options',
      doc: 'An option for ssh -o. May be repeated.',
    },
    forwards: {
      names: ['--remote-port-forwards'],
      type: 'text',
      sets: 'ssh_remote_port_forwards',
      doc: 'Forwards for ssh -R, with commas between.',
    },
    ...COMMON_FLAGS,
    ...OUTPUT_FLAGS,
    python: {
      names: ['--python2-bin', '--python3-bin', '--min-extra-modules', '--thin-extra-modules', '--pre-flight'],
      type: 'unsupported',
      doc: 'the host runs no Python',
    },
    scan: {
      names: ['--scan-ports', '--scan-timeout', '--update-roster'],
      type: 'unsupported',
      doc: 'list the hosts in the roster',
    },
  },
} as const satisfies Command;
