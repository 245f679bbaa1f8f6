import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as library from 'jspider';
import ts from 'typescript';
import { CATALOG } from '../../../build/src/app/catalog.js';
import { jspider } from '../../support/cli.js';

const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const COMMANDS = [
  '',
  'init',
  'export',
  'why',
  'report',
  'select',
  'get',
  'search',
  'mcp',
  'diff',
  'javadoc search',
  'javadoc serve',
];
const TOOLS = ['headers', 'info', 'fetch', 'findlinks', 'email', 'download'];

/** Each exported name, and each member that the package itself declares on it. */
function declarations() {
  const entry = inCheckout('build/src/index.d.ts');
  const program = ts.createProgram([entry], { module: ts.ModuleKind.NodeNext, lib: ['lib.es2023.d.ts'], types: [] });
  const checker = program.getTypeChecker();
  const isOurs = (member) => member.declarations?.some((node) => node.getSourceFile().fileName.includes('/build/src/'));
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const type =
      symbol.flags & ts.SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
    const members = type.getProperties().filter((member) => isOurs(member) && !member.name.includes('#'));
    const words = type.isUnion() ? type.types.filter((part) => part.isStringLiteral()) : [];
    return [
      exported.name,
      ...members.map(({ name }) => `${exported.name}.${name}`),
      ...words.map(({ value }) => `${exported.name} '${value}'`),
    ];
  });
}

async function optionsOf(command, words) {
  const { stdout } = await jspider([...words.split(' ').filter(Boolean), '--help'], { command });
  return stdout.match(/(?<=^ {2}(-\w, )?)--?[\w-]+/gm).map((flag) => [command, words, flag].filter(Boolean).join(' '));
}

/** A setting has a `format`; anything else in a schema is a group of them. */
const settingsIn = (schema = {}) =>
  Object.entries(schema).flatMap(([name, part]) =>
    'format' in part && 'default' in part ? name : settingsIn(part).map((key) => `${name}.${key}`),
  );

async function pluginSettings(name) {
  const { default: plugin } = await import(`../../../build/bundle/plugins/${name}.js`);
  return [`plugin ${name}`, ...settingsIn(plugin.config).map((key) => `plugin.${name}.${key}`)];
}

export const exportedValues = Object.keys(library);

/** Every name that a user's program, script or configuration can rely on. */
export async function surface() {
  const later = await Promise.all([
    ...COMMANDS.map((words) => optionsOf('jspider', words)),
    ...TOOLS.map((words) => optionsOf('jspider-tool', words)),
    ...readdirSync(inCheckout('plugins'))
      .filter((name) => existsSync(inCheckout(`plugins/${name}/index.ts`)))
      .map(pluginSettings),
  ]);
  const configurations = readdirSync(inCheckout('config')).map((name) => `configuration ${name}`);
  const keys = Object.values(CATALOG.keys).flatMap(Object.keys);
  return [...new Set([...declarations(), ...later.flat(), ...configurations, ...keys])]
    .filter((name) => !/ (-h|--help)$/.test(name))
    .sort();
}
