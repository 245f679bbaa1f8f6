import { Command, InvalidArgumentError, Option } from 'commander';
import { ConfigError } from '../../api/errors.js';
import { printableLines } from '../../model/printable.js';
import { packageVersion } from '../../model/version.js';

export type Overrides = Record<string, string>;

/** Where a command finds a stored crawl. */
export interface ReadOptions {
  out?: string;
  define?: Overrides;
}

/** A command that throws where commander would exit. Its subcommands inherit that. */
export function newProgram(name: string): Command {
  return reword(new Command(name).version(packageVersion()).exitOverride(), String);
}

/** Passes commander's own error messages through `reworded`. */
export function reword(command: Command, reworded: (message: string) => string): Command {
  return command.configureOutput({ outputError: (text, write) => write(printableLines(reworded(text))) });
}

/** After bad usage, the command and each one below it names the help that lists its options. */
export function pointToOwnHelp(command: Command, words: string = command.name()): Command {
  for (const below of command.commands) pointToOwnHelp(below, `${words} ${below.name()}`);
  return command.showHelpAfterError(`Try ${words} --help.`);
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function addOverride(text: string, earlier: Overrides = {}): Overrides {
  const equals = text.indexOf('=');
  // The text is not repeated in full: it may hold a password.
  if (equals < 1) throw new ConfigError(`-D ${text.split(/[\s:=]/)[0]} has no "=". Write -D key=value.`);
  return { ...earlier, [text.slice(0, equals).trim()]: text.slice(equals + 1) };
}

export function defineOption(): Option {
  return new Option('-D, --define <key=value>', 'set a configuration key; may be repeated').argParser(addOverride);
}

export function quietOption(): Option {
  return new Option('-q, --quiet', 'print only results, warnings and errors');
}

export function addFields(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').flatMap((name) => name.trim() || []);
  if (names.length === 0) throw new InvalidArgumentError('Name the fields, as in url,status.');
  return [...earlier, ...names];
}

export function addCondition(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, field, value] = /^([^=]*[^=!<>~])=(?!=)(.*)$/s.exec(text) ?? [];
  if (!field)
    throw new InvalidArgumentError('Write field=value, as in status=404 or status=4xx. There is no other comparison.');
  return [...earlier, [field.trim(), value.trim()]];
}

export function withReadOptions(command: Command): Command {
  return command
    .option('-o, --out <dir>', "the crawl's output folder (default: the newest under jspider-out)")
    .addOption(defineOption())
    .addOption(quietOption());
}
