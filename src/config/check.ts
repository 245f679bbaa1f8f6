import { resolve } from 'node:path';
import type { Config, SchemaObj } from 'convict';
import { messageOf } from '../api/errors.js';
import { CONVICT_FORMATS, convictName, type Schema, withNamedFormat } from './formats.js';
import { convict } from './libraries.js';
import { problem, quoted } from './setting.js';
import type { Setting } from './settings.js';

/** A value as the user gave it, and the schema of its key. */
export type Given = [Setting, Schema];

const MAY_BE_EMPTY = ['string', 'list', 'regexes', 'RegExp'];
const NEED_BACKSLASHES = ['regex', 'regexes', 'selector', 'path'];

/** convict's report on the first of its faults, each of which starts a line with its property's name. */
const FIRST_FAULT = /^#(\d+): (.*?)(?:\n#\d+: |$)/s;

/**
 * Each schema becomes a property named by its place. Keys cannot be the names: one key may stand in several layers,
 * and convict holds neither a key that is also another's parent nor one that ends in `default`.
 */
function configOf(schemas: Schema[]): Config<Record<string, unknown>> {
  const properties = schemas.map(withNamedFormat).map(({ format, constraint }, place): [string, SchemaObj] => [
    `#${place}`,
    // As `sensitive`, a value stays out of convict's message.
    { format: convictName(format), constraint, default: null, nullable: true, sensitive: true },
  ]);
  convict().addFormats(CONVICT_FORMATS);
  return convict()(Object.fromEntries(properties), { args: [], env: {} });
}

function meansDefault([{ value }, schema]: Given): boolean {
  return value === '' && (schema.default === null || schema.default === '');
}

/** What convict is to read: the text as its property file means it, or null for the default. */
function inputOf(given: Given): unknown {
  const [{ value, folder, lostEscape }, schema] = given;
  const { format } = withNamedFormat(schema);
  if (lostEscape && NEED_BACKSLASHES.includes(format)) {
    throw new Error(`a property file drops the backslash of ${lostEscape}. Write \\${lostEscape}`);
  }
  if (meansDefault(given)) return null;
  if (value === '' && !MAY_BE_EMPTY.includes(format)) throw new Error('give a value, or remove the key');
  if (format === 'path') return resolve(folder, value);
  const choices: unknown[] = Array.isArray(schema.format) ? schema.format : [];
  const choice = choices.findIndex((word) => String(word).toLowerCase() === value.toLowerCase());
  return choice < 0 ? value : choices[choice];
}

function refusal([setting, { sensitive }]: Given, reason: string): Error {
  const secret = sensitive || setting.written?.includes('${env:');
  const advice = secret ? reason.replaceAll(setting.value || '\0', '…') : reason;
  const shown = sensitive ? 'not valid' : quoted(setting);
  return problem(setting, `${setting.key} is ${shown}: ${advice}${/[.?^]$/.test(advice) ? '' : '.'}`);
}

/** Has convict read and check the values. Throws a ConfigError that says where a wrong one stands, and the fix. */
export function checkValues(given: Given[]): unknown[] {
  if (given.length === 0) return [];
  const config = configOf(given.map(([, schema]) => schema));
  for (const [place, entry] of given.entries()) {
    try {
      config.set(`#${place}`, inputOf(entry));
    } catch (error) {
      throw refusal(entry, messageOf(error));
    }
  }
  try {
    config.validate({ allowed: 'strict' });
  } catch (error) {
    const [, place, reason] = FIRST_FAULT.exec(messageOf(error)) ?? [];
    throw place ? refusal(given[Number(place)], reason) : error;
  }
  return given.map((entry, place) => (meansDefault(entry) ? entry[1].default : config.get(`#${place}`)));
}

/** One of ours, or one that convict has or has been given. */
export function isKnownFormat(schema: Schema): boolean {
  const { format } = withNamedFormat(schema);
  try {
    return convictName(format) !== format || Boolean(configOf([schema]));
  } catch {
    return false;
  }
}
