import { expect, test } from 'vitest';
import { decodeSource, didYouMean, formatDiagnostic, formatError } from '../src/internal.js';

test('a diagnostic shows its line, its chain and its help', () => {
  const source = { file: 'web.sls', text: 'a:\r\n  - mdoe: 1\r\n' };
  const span = { source, start: 8, end: 12 };
  const help = didYouMean('mdoe', ['name', 'mode']);
  expect(
    formatDiagnostic({
      severity: 'error',
      code: 'x',
      message: 'bad',
      span,
      chain: [{ source, start: 0, end: 1 }],
      help,
    }),
  ).toBe(
    [
      'error[x]: bad',
      ' --> web.sls:2:5',
      '  |',
      '2 |   - mdoe: 1',
      '  |     ^^^^',
      '  = from web.sls:1:1',
      '  = help: did you mean "mode"?',
    ].join('\n'),
  );
});

test('sources may have a byte-order mark, and a bad byte is placed', () => {
  expect(decodeSource('f', Buffer.from('\ufeffa: é')).text).toBe('a: é');
  expect(decodeSource('f', Buffer.from('\ufeffa: é', 'utf16le')).text).toBe('a: é');
  const place = () => {
    try {
      return decodeSource('f', Buffer.from('a: 1\nb: caf\xe9\n', 'latin1'));
    } catch (error) {
      return formatError(error);
    }
  };
  expect(place()).toContain('f:2:7');
});
