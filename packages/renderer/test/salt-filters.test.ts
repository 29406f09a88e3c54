import { type Dict, dict, repr, SaltError, type Value } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { type RenderHost, renderTemplate } from '../src/internal.js';
import { saltFilterGroups } from '../src/jinja/salt-filters/index.js';
import { faultsOf } from './support/templates.js';

/** A host that runs nothing, as in an offline check, and says what it was asked. */
const offline: RenderHost = {
  call: (name: string, args: Value[], kwargs: Dict) =>
    Promise.reject(new SaltError('offline', `${name} ${repr(args)} ${repr(kwargs)}`)),
  hasFunction: () => Promise.resolve(true),
  readTemplate: () => Promise.resolve(undefined),
};

function show(expression: string): Promise<string> {
  const options = { host: offline, saltenv: 'base', opts: dict(), grains: dict(), pillar: dict() };
  return renderTemplate({ file: 'a.j2', text: `{{ ${expression} }}` }, 'jinja', options);
}

// The answers are Salt 3007.8's.
test.each([
  ["{'b': [1, 'x: y'], 'a': none} | yaml", "{a: null, b: [1, 'x: y']}"],
  ["{'b': [1], 'a': {'c': true}} | yaml(False)", 'a:\n  c: true\nb:\n- 1'],
  ["{'b': [1], 'a': {'c': 2.0}} | yaml(flow_style=none)", 'a: {c: 2.0}\nb: [1]'],
  ["'text' | yaml", 'text'],
  ["'yes' | yaml", "'yes'"],
  ['(1, 2) | yaml', '[1, 2]'],
  ['missing | yaml', 'NULL'],
  ["{'a': 1}.keys() | yaml", 'NULL'],
  ['(1, 2) | unique | yaml', '!!set {1: null, 2: null}'],
  ["{'b': 1, 'a': 'é'} | json", '{"a": "é", "b": 1}'],
  ["{'b': 1, 'a': [2]} | json(sort_keys=False, indent=2)", '{\n  "b": 1,\n  "a": [\n    2\n  ]\n}'],
  ["{'b': \"<é'>\", 'a': 1} | tojson", '{"b": "\\u003c\\u00e9\\u0027\\u003e", "a": 1}'],
  ["{'b': 1, 'a': 2} | tojson(sort_keys=true, separators=(',', ':'))", '{"a":2,"b":1}'],
  ['[1] | tojson(2)', '[\n  1\n]'],
  ["{'b': 1, 'a': none} | python", "{'a': None, 'b': 1}"],
  ["{'name': 'x', 'mode': '0644'} | dict_to_sls_yaml_params", "- name: x\n- mode: '0644'"],
  ["'a: [1, no]' | load_yaml", "{'a': [1, False]}"],
  ['\'{"a": 1.0}\' | load_json', "{'a': 1.0}"],
  ["'x' | load_text", 'x'],
  ['\'a "é"\\n\' | yaml_dquote', '"a \\"\\xE9\\"\\n"'],
  ['"it\'s\\nhere" | yaml_squote', "'it''s\n\nhere'"],
  [
    "[none | yaml_encode, true | yaml_encode, 1e20 | yaml_encode, 'no' | yaml_encode]",
    "['null', 'true', '1.0e+20', '\"no\"']",
  ],
  [
    "{'root': {'id': 1, 'item': [{'n': 'a&b'}, {'n': 2}], 'none': {} } } | xml",
    '<?xml version="1.0" ?>\n<root id="1">\n <item n="a&amp;b"/>\n <item n="2"/>\n <none/>\n</root>\n',
  ],
  ["{'root': 'a<b'} | xml", '<?xml version="1.0" ?>\n<root>a&lt;b</root>\n'],
  ["'ab12' | regex_search('([a-z])(\\\\d)')", "('b', '1')"],
  ["'ab12' | regex_search('\\\\d')", '()'],
  ["'ab12' | regex_match('\\\\d')", 'None'],
  ["'AB' | regex_match('(a)(x)?', ignorecase=True)", "('A', None)"],
  ["'a \\nb ' | regex_replace('(\\\\w) $', '<\\\\1>', multiline=True)", '<a>\n<b>'],
  ["'a.b c-d' | regex_escape", 'a\\.b\\ c\\-d'],
  [
    "['web1' | check_whitelist_blacklist('web*'), 'web1' | check_whitelist_blacklist(['w.b\\\\d'], '*1'), 'a' | check_whitelist_blacklist]",
    '[True, False, True]',
  ],
  [
    "['Yes', 'on', '1', 2, -1, 1.5, [0], {}, (1,), none] | map('to_bool') | list",
    '[True, False, True, True, False, False, True, False, False, False]',
  ],
  ["'x' | skip", ''],
  ["[[], (1,), 'a'] | map('is_list') | list", '[True, False, False]'],
  ["[[], {}, 'a', 1] | map('is_iter') | list", '[True, True, False, False]'],
  ["[[1], 'a', none, {}] | map('sequence') | list", "[[1], ['a'], [None], {}]"],
  [
    "[{'a': [{'b': none}]} | traverse('a:b', 1), {'a': [5]} | traverse('a|0', delimiter='|'), {} | traverse('a', 'd')]",
    "[None, 5, 'd']",
  ],
  ["['a', 'A', 'a', [1], [1], 1, 1.0] | unique", "['a', 'A', [1], 1]"],
  ['(3, 1, 3) | unique', '{1, 3}'],
  ['[3, 1, 3] | select | unique', '{1, 3}'],
  ["[['b', 'C'] | min, ['b', 'C'] | max, [1, 2] | avg, 3 | avg]", "['C', 'b', 1.5, 3.0]"],
  [
    '[[1, 2, 2] | union([3, 1]), [1, 2, 2] | intersect([2]), [1, 2, 1] | difference([2]), [1, 2] | symmetric_difference([2, 3])]',
    '[[1, 2, 3], [2], [1], [1, 3]]',
  ],
  ['(1, 2) | union((3,))', '{1, 2, 3}'],
  ["['a', 'b'] | difference({'a': 1})", "['b']"],
  ["['ab', 'c'] | intersect('xaby')", "['ab']"],
  ['[1, 2] | compare_lists([2, 3])', "{'new': [3], 'old': [1]}"],
  ["{'a': 1, 'b': 2} | compare_dicts({'a': 1, 'b': 3})", "{'b': {'old': 2, 'new': 3}}"],
  ["{} | compare_dicts({'a': 1})", "{'a': {'old': '', 'new': 1}}"],
  [
    "[[1, [2, none, ['null', 'ab']]] | flatten, [1, [2, [3]], none] | flatten(1, true)]",
    "[[1, 2, 'ab'], [1, 2, [3], None]]",
  ],
  ["[[1, 0, 'a'] | exactly_n_true(2), [1, 1] | exactly_one_true]", '[True, False]'],
  ["'bc' | substring_in_list(['abcd'])", 'True'],
  ["['b', 'A', 'C'] | sorted_ignorecase", "['A', 'b', 'C']"],
  ["['a.b' | method_call('split', '.', maxsplit=1), 'a' | method_call('nothing')]", "[['a', 'b'], None]"],
  ["{'a': 1} | set_dict_key_value('a:b:c', 2)", "{'a': {'b': {'c': 2}}}"],
  ["{'a': {'x': 1} } | update_dict_key_value('a', {'y': 2})", "{'a': {'x': 1, 'y': 2}}"],
  ["{} | append_dict_key_value('a.b', [1], delimiter='.')", "{'a': {'b': [[1]]}}"],
  ["{'a': [1]} | extend_dict_key_value('a', [2, 3])", "{'a': [1, 2, 3]}"],
  ["{} | set_dict_key_value('k:b', 1, ordered_dict=true) | set_dict_key_value('k:a', 1) | yaml", '{k: {b: 1, a: 1}}'],
  ["[{'a': 1} | to_entries, ['x'] | to_entries]", "[[{'key': 'a', 'value': 1}], [{'key': 0, 'value': 'x'}]]"],
  ["[{'key': 'a', 'value': 1}, {'Name': 'b', 'Value': 2}] | from_entries", "{'a': 1, 'b': 2}"],
  ["[1, 2] | zip('abc') | list", "[(1, 'a'), (2, 'b')]"],
  ["[1] | zip_longest('ab', fillvalue=0) | list", "[(1, 'a'), (0, 'b')]"],
  ["'abc' | compress([1, 0, 1]) | list", "['a', 'c']"],
  [
    "[1, 2] | product('a', repeat=2) | list",
    "[(1, 'a', 1, 'a'), (1, 'a', 2, 'a'), (2, 'a', 1, 'a'), (2, 'a', 2, 'a')]",
  ],
  ['[1, 2, 3] | permutations(2) | list', '[(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)]'],
  ['[1, 2, 3] | combinations(2) | list', '[(1, 2), (1, 3), (2, 3)]'],
  ['[1, 2] | combinations_with_replacement(2) | list', '[(1, 1), (1, 2), (2, 2)]'],
  ["['', 'a/b', \"it's $x\"] | map('quote') | list", "[\"''\", 'a/b', '\\'it\\'\"\\'\"\\'s $x\\'']"],
  ["['1_0', ' 2.50', '1e3', 'x', 2.9] | map('to_num') | list", "[10, 2.5, 1000.0, 'x', 2]"],
  ["['0xF', 'ab', 'g', 1] | map('is_hex') | list", '[True, True, False, False]'],
  ["['a b' | contains_whitespace, 'a' | contains_whitespace]", '[True, False]'],
  [
    "['1.5K' | human_to_bytes, '2MB' | human_to_bytes(handle_metric=true), 3 | human_to_bytes('GiB'), '1x' | human_to_bytes]",
    '[1536, 2000000, 3221225472, 0]',
  ],
  [
    "['getHTTPResponse' | to_snake_case, 'a_bC' | to_camelcase, 'a_b' | to_camelcase(true)]",
    "['get_http_response', 'aBc', 'AB']",
  ],
  ["['/a/' | path_join('/b', '../c'), '' | path_join('b'), '/' | path_join('a')]", "['/a/c', 'b', '/a']"],
  [
    "['é' | to_bytes, 'é' | to_bytes('latin-1'), 'é' | to_bytes('ascii', 'replace')]",
    "[b'\\xc3\\xa9', b'\\xe9', b'?']",
  ],
  ["[{'a': ['b', 1]} | json_encode_dict, ['a'] | json_decode_list]", "[{b'a': [b'b', 1]}, [b'a']]"],
  ["['+--+', '| id | n |', '+--+', '| 1 | a |'] | mysql_to_dict('id')", "{1: {'id': 1, 'n': 'a'}}"],
  ["['é' | md5, 'a' | sha1]", "['66ddcd97cfdeabb2f6fb8a999b4bc76f', '86f7e437faa5a7fce15d1ddcb9eaeaea377667b8']"],
  [
    "['a' | sha256, ('a' | sha512)[:16]]",
    "['ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb', '1f40fc92da241694']",
  ],
  ["['é' | base64_encode, 'w6k=' | base64_decode, '/w==' | base64_decode]", "['w6k=', 'é', b'\\xff']"],
  [
    "['a' | hmac_compute('k'), 'a' | hmac('k', 'eNqRUR5nVYf1ud94vt669VYNoqu4gWLuh1zfdElR2eI='), 'a' | hmac('k', 'x')]",
    "['78da91511e675587f5b9df78bedebaf5560da2abb88162ee875dcdf744951d9e', False, False]",
  ],
  ["'web1' | uuid", 'bb507b2c-993e-587d-8261-c6c98759d6f5'],
  [
    "[9 | random_str | length, 9 | random_hash('sha1') | length, 0 | rand_str, 'AA' | gen_mac | length]",
    "[9, 40, 'cfcd208495d565ef66e7dff9f98764da', 11]",
  ],
  [
    "[[1, 2, 3, 4, 5] | random_sample(2, seed='s'), 'abcde' | random_shuffle(seed='t')]",
    "[[3, 1], ['a', 'c', 'e', 'b', 'd']]",
  ],
  ["'2002/12/25' | strftime", '2002-12-25'],
  [
    "'2021-01-03 15:04:05' | date_format('%a %-d %B %y %I%p %j %U %W %V %G %% %c')",
    'Sun 3 January 21 03PM 003 01 00 53 2020 % Sun Jan  3 15:04:05 2021',
  ],
  ["'2021-01-03T15:04:05Z' | strftime('%F %T')", '2021-01-03 15:04:05'],
  ["'2021-01-03T15:04:05+02:00' | strftime('%F %T')", '2021-01-03 15:04:05'],
  ["'25 December 2002' | strftime", '2002-12-25'],
  ["'20021225' | strftime", '2002-12-25'],
  ["'1040814000' | strftime('%Y-%m')", '2002-12'],
  ["1040814000.5 | strftime('%Y-%m %s %f')", '2002-12 1040814000 500000'],
  [
    "['now' | strftime('%Y') | length, 'tomorrow' | strftime('%T'), '2 days ago' | strftime > '2020']",
    "[4, '00:00:00', True]",
  ],
  [
    "['10.0.0.1', '10.0.0.1/8', '::1', '10.0.0', 5, none] | map('is_ip') | list",
    '[True, True, True, False, True, False]',
  ],
  [
    "['10.0.0.1' | is_ipv4('private'), '10.0.0.1' | is_ipv4('public'), 'fe80::1' | is_ipv6('ll, private'), '::1' | is_ipv4]",
    '[True, False, True, False]',
  ],
  ["['FE80:0::1', 'x', '10.0.0.1/255.0.0.0', 'fe80::1%eth0'] | ipaddr", "['10.0.0.1/8', 'fe80::1', 'fe80::1%eth0']"],
  [
    "[['::1', '127.0.0.1', '10.0.0.1'] | ipv4('lo'), '::1' | ipv6, 'x' | ipv4, [] | ipv6]",
    "[['127.0.0.1'], '::1', None, []]",
  ],
  [
    "['10.0.0.1' | ip_host, ['::1', '10.0.0.1/8'] | ip_host(version=4), ['x'] | ip_host]",
    "['10.0.0.1/32', ['10.0.0.1/8'], None]",
  ],
  [
    "['10.0.0.1/30' | network_hosts, '10.0.0.0/31' | network_hosts, '10.0.0.1' | network_hosts, 'fd00::/126' | network_hosts]",
    "[['10.0.0.1', '10.0.0.2'], ['10.0.0.0', '10.0.0.1'], ['10.0.0.1'], ['fd00::1', 'fd00::2', 'fd00::3']]",
  ],
  ["['10.0.0.1/8' | network_size, ['fd00::/8'] | network_size]", '[16777216, [1329227995784915872903807060280344576]]'],
  ["['0::1', '10.0.0.1', 'name', '[::1]'] | ipwrap", "['[::1]', '10.0.0.1', 'name', '[::1]']"],
  ["{'eth0': ['10.0.0.1', '192.168.0.1']} | filter_by_networks(['10.0.0.0/8'])", "{'eth0': ['10.0.0.1']}"],
  ["'41:42:43:44:45:46' | mac_str_to_bytes", "b'ABCDEF'"],
  [
    "{'m': [{'n': 'a', 'up': true, 'load': 1.0}, {'n': 'b'}]} | json_query('m[?up]')",
    "[{'n': 'a', 'up': True, 'load': 1.0}]",
  ],
  [
    "{'m': [{'n': 'a'}, {'n': 'b'}]} | json_query(\"m[?n == 'b'].{name: n, size: length(n)} | [0]\")",
    "{'name': 'b', 'size': 1}",
  ],
  ["[{'n': 'a'}] | json_query('[?n == `a`].n')", "['a']"],
  [
    "[{} | json_query('constructor'), [] | json_query('length'), 'a' | json_query('length'), {'a': 1} | json_query('{b: a}.constructor')]",
    '[None, None, None, None]',
  ],
])('%s', async (expression, want) => {
  expect(await show(expression)).toBe(want);
});

test.each([
  ["{'b': 1, 2: 3} | json", 'not-serializable'],
  ['missing | json', 'undefined'],
  ["'a: [' | load_yaml", 'yaml-syntax'],
  ['1 | load_json', 'type-error'],
  ['[1] | yaml_encode', 'type-error'],
  ["5 | regex_replace('5', '6')", 'type-error'],
  ["missing | traverse('a')", 'undefined'],
  ['[] | min', 'value-error'],
  ["{'a': 1} | append_dict_key_value('a', 2)", 'value-error'],
  ['1 | md5', 'type-error'],
  ["'w6k' | base64_decode", 'value-error'],
  ['[1] | random_sample(2)', 'value-error'],
  ["'no date at all' | strftime", 'value-error'],
  ["['10.0.0.1'] | filter_by_networks(['10.0.0.1/8'])", 'value-error'],
  ["{} | json_query('[')", 'value-error'],
  ['range(50) | permutations', 'template-limit'],
  ["'fd00::/64' | network_hosts", 'value-error'],
])('%s is refused as %s, with its place', async (expression, code) => {
  expect(await faultsOf(show(expression))).toMatchObject([{ code, places: expect.stringContaining('a.j2:') }]);
});

test.each([
  ["'sh' | which", "cmd.which ['sh'] {}"],
  ["'/f' | file_hashsum('md5')", "file.get_hash ['/f', 'md5', 65536] {}"],
  ["'/d' | list_files", "file.find ['/d'] {}"],
  ["'/f' | is_text_file", "file.file_exists ['/f'] {}"],
  ["'root' | get_uid", "file.user_to_uid ['root'] {}"],
  ["'localhost' | dns_check(80)", "dnsutil.A ['localhost'] {}"],
  [
    "'http://127.0.0.1/' | http_query('PUT', text=true)",
    "http.query ['http://127.0.0.1/'] {'text': True, 'method': 'PUT'}",
  ],
])('%s reaches the machine only through its host', async (expression, call) => {
  await expect(show(expression)).rejects.toThrow(call);
});

test('each group lists exactly the filters that it loads', async () => {
  for (const { names, load } of saltFilterGroups)
    expect(Object.keys((await load()).default).sort()).toEqual(names.toSorted());
});
