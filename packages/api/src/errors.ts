import { diagnosticsOf, SaltError } from '@salt-ts/core/internal';

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** As in Salt, a call that the rules refuse is a 401 too. */
const STATUS_OF_CODE = new Map([
  ['login-failed', 401],
  ['not-authorized', 401],
  ['too-large', 413],
  ['too-many-logins', 429],
  ['failure', 500],
  ['worker-failed', 500],
  ['protocol-mismatch', 503],
  ['master-down', 503],
  ['master-unreachable', 503],
  ['not-operator', 503],
  ['disconnected', 503],
  ['busy', 503],
  ['store-failed', 503],
]);

/** What the client is told. A fault of the server's is only named, as its text may hold paths. */
export function answerTo(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  const status = error instanceof SaltError ? (STATUS_OF_CODE.get(error.code ?? '') ?? 400) : 500;
  if (status === 503) return new HttpError(status, 'the master is not available');
  if (status === 500) return new HttpError(status, "the request failed; salt-api's log says why");
  const problems = diagnosticsOf(error).map(({ message, help }) => (help ? `${message} (${help})` : message));
  return new HttpError(status, problems.join('\n'));
}
