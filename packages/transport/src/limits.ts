const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  /** A frame from a peer that has not been accepted yet. */
  loginFrameBytes: KIB,
  /** Noise's own limit. Longer messages are split. */
  frameBytes: 65_535,
  messageBytes: 128 * MIB,
  /** Connections on one port that have not finished the handshake. */
  handshakes: 4096,
  handshakeMs: 20_000,
  /** Requests that one session has sent and not had answered. A sender queues the rest. */
  requestsInFlight: 16,
  /** Pushes held for a listener that is not set yet. */
  earlyPushes: 1000,
  /** Bytes waiting for a peer that does not read. */
  unsentBytes: 256 * MIB,
  heartbeatMs: 10_000,
  /** Heartbeat intervals without a frame, after which the peer counts as gone. */
  missedHeartbeats: 4,
  /** File content in one reply or upload. */
  fileChunkBytes: MIB,
  pathsPerRequest: 1000,
} as const;
