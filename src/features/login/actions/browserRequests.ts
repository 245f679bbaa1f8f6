import type { ScriptRequest } from '../../../engine/Feature.js';
import { Address, type Parameter } from './Address.js';
import { commandInAddress, commandInParameters } from './commandInAddress.js';

const MOST_READ_CHARACTERS = 100_000;
const MUTATION = /(^|"query"\s{0,5}:\s{0,5}")(\s|\\[nrt]){0,50}mutation\b/;
const JSON_FIELD = /"(\w{1,30})"\s{0,5}:\s{0,5}"([^"\\]{1,60})"/g;
const MULTIPART_FIELD = /name="(\w{1,30})"\r\n\r\n([^\r]{1,60})\r\n/g;
const NAMES_OPERATION = /^(_?method|action|do|op|cmd|command|operation|task)$/i;

function fieldsOf(body: string): Parameter[] {
  const pattern = /^\s*[[{]/.test(body) ? JSON_FIELD : body.startsWith('--') ? MULTIPART_FIELD : undefined;
  return pattern ? [...body.matchAll(pattern)].map(([, name, value]) => [name, value]) : [...new URLSearchParams(body)];
}

/** Whether a POST does more than read. Nearly each carries a token, so only what it asks for counts. */
export function postCommands({ url, headers, body = '' }: ScriptRequest, baseUrl: string): boolean {
  const text = body.slice(0, MOST_READ_CHARACTERS);
  const fields = fieldsOf(text).filter(([name]) => NAMES_OPERATION.test(name));
  const override = headers['x-http-method-override'] ?? headers['x-http-method'];
  if (override) fields.push(['_method', override]);
  // The path is judged as if it named a record, since the body may name one.
  const inPath = commandInAddress(new Address(`${url.split('?')[0]}?id=1`), baseUrl);
  return MUTATION.test(text) || inPath !== undefined || commandInParameters(fields, false) !== undefined;
}
