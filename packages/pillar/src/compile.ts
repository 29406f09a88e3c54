import type { PillarRequest } from '@salt-ts/catalog/internal';
import { type Diagnostic, type Dict, formatDiagnostic, placeOf, truthy } from '@salt-ts/core/internal';
import { tracePillar } from './trace.js';
import type { PillarDiagnostic, PillarScope } from './types.js';

/** The pillar as a minion gets it. Faults are logged, and errors are also listed under `_errors`. */
export async function compilePillar(scope: PillarScope, request: PillarRequest = {}): Promise<Dict> {
  const { pillar, diagnostics } = await tracePillar(scope, request);
  const safe = truthy(scope.opts.get('pillar_safe_render_error') ?? true);
  for (const one of diagnostics) scope.log[one.severity](`pillar for ${scope.id}: ${withoutExcerpt(one)}`);
  const errors = diagnostics.filter((one) => one.severity === 'error').map(safe ? forMinion : formatDiagnostic);
  if (errors.length > 0) pillar.set('_errors', [...new Set(errors)]);
  return pillar;
}

function forMinion({ summary, message }: PillarDiagnostic): string {
  return summary === undefined || summary === message
    ? message
    : `${summary}; the log of the host that holds it says why`;
}

/** The faulty line of a pillar file may well hold a secret. */
function withoutExcerpt({ span, chain = [], message, help }: Diagnostic): string {
  const from = chain.map((link) => `, from ${placeOf(link)}`).join('');
  return `${span ? `${placeOf(span)}: ` : ''}${message}${help ? ` (${help})` : ''}${from}`;
}
