const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  /** A frame from a peer that has not been accepted yet. */
  loginFrameBytes: KIB,
  /** Noise's own limit. Longer messages are split. */
  frameBytes: 65_535,
  messageBytes: 128 * MIB,
  /** The parts of messages that a master holds while their rest is on its way, from all minions together. */
  arrivingBytes: 512 * MIB,
  /** Descriptors that a master keeps from minions, for its files, workers and operators. */
  spareFiles: 512,
  /** Connections that have not finished the handshake. */
  handshakes: 8192,
  handshakeMs: 20_000,
  /** Requests that one session has sent and not had answered. A sender queues the rest. */
  requestsInFlight: 16,
  queuedRequests: 10_000,
  /** How often a sender repeats a request that was over its rate, before it gives the refusal to its caller. */
  rateRetries: 100,
  /** Unsent returns, past which a minion drops those of jobs that no master asked for. */
  unsentReturns: 10_000,
  /** Pushes held for a listener that is not set yet. */
  earlyPushes: 1000,
  /** Bytes waiting for a peer that does not read. */
  unsentBytes: 256 * MIB,
  /** A listener to events is dropped when this much waits for it, and it has taken nothing for this long. */
  listenerBytes: 8 * MIB,
  listenerStallMs: 5000,
  heartbeatMs: 10_000,
  /** Heartbeat intervals without a frame, after which the peer counts as gone. */
  missedHeartbeats: 4,
  /** File content in one reply or upload. */
  fileChunkBytes: MIB,
  pathsPerRequest: 1000,
} as const;
