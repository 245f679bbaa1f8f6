import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ConfigError } from '../../api/errors.js';
import { RECORD_FORMATS } from '../export/formatRecords.js';
import { withMoreUrls } from '../library/moreUrls.js';
import { FEATURES } from '../listedFeatures.js';
import { TERMINAL } from './featureTerminal.js';
import { withAdvice, withExportAdvice } from './habits.js';
import { CLOSING, DESCRIPTION, HEADINGS, LAYOUT } from './help.js';
import {
  addCondition,
  addFields,
  collect,
  defineOption,
  newProgram,
  pointToOwnHelp,
  quietOption,
  reword,
  withReadOptions,
} from './options.js';
import { runProgram } from './runProgram.js';
import { dataOption, overridesOf, paceOptions, requestOptions, scopeOptions, scrapeOptions } from './shorthands.js';

// Each command's code loads only when it runs.

/** Adds the shipped plugins' commands for the help only. A command that is to run is loaded from its plugin. */
async function listShippedCommands(program: Command): Promise<void> {
  for (const [name, command] of await (await import('./shippedCommands.js')).shippedCommands()) {
    const listed = program
      .command(name)
      .helpGroup(HEADINGS.readers)
      .description(command.description)
      .option('-o, --out <dir>');
    if (command.arguments) listed.arguments(command.arguments);
  }
}

function addCrawlOptions(command: Command): void {
  for (const option of scopeOptions()) command.addOption(option.helpGroup(HEADINGS.scope));
  for (const option of [...requestOptions(), dataOption(), ...paceOptions()]) {
    command.addOption(option.helpGroup(HEADINGS.requests));
  }
}

function addMap(program: Command): void {
  const command = program
    .command('map')
    .description("print a site's content pages as it finds them, and store nothing")
    .argument('[url...]', 'a URL, a host name, or a local folder; -i may stand in its place')
    .addOption(
      new Option('--format <format>', 'a URL a line, or a sitemap').choices(['text', 'sitemap']).default('text'),
    )
    .option('--as <url>', 'the public address of a local folder')
    .addOption(defineOption())
    .addOption(quietOption())
    .action(async (words: string[], options) => {
      const overrides = overridesOf(options, options.define);
      const { baseUrl, moreUrls, configDir } = (await import('./operands.js')).operandsOf(words, overrides, options.as);
      if (configDir !== undefined)
        throw new ConfigError(`map takes no job, such as "${configDir}". Further URLs need their scheme.`);
      await (await import('./map.js')).printMap(baseUrl, { ...options, define: withMoreUrls(overrides, moreUrls) });
    });
  addCrawlOptions(command);
}

function addGet(program: Command): void {
  const formats = ['markdown', 'text', 'html', 'rawHtml', 'links', 'json'];
  const command = program
    .command('get')
    .description('print a page or document as Markdown, and store nothing')
    .argument('<url...>', 'a URL, a host name, a local file, or - for standard input')
    .addOption(new Option('--format <format>', 'what to print').choices(formats).default('markdown'))
    .option('--screenshot <file>', 'also save a picture of the whole page, with a browser')
    .option('-c, --config <dir>', 'take the site settings and logins from this configuration folder')
    .option('--as <url>', "the public address of a local file's folder")
    .addOption(defineOption())
    .addOption(quietOption())
    .action(async (sources: string[], options) => {
      const define = overridesOf(options, options.define);
      await (await import('./get.js')).printPages(sources, { ...options, define });
    });
  for (const option of [...requestOptions(), dataOption()]) command.addOption(option);
}

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Write a port from 1 to 65535, or 0 for a free one.');
}

function addServe(program: Command): void {
  program
    .command('serve')
    .description("serve Firecrawl's v2 API: scrape, map, parse, crawl and batch")
    .option('--port <n>', 'the port to listen on', portOf, 3002)
    .option('--host <address>', 'the address; any but loopback needs JSPIDER_TOKEN', '127.0.0.1')
    .option('-o, --out <dir>', 'the folder that gets a folder for each job', 'jspider-out')
    .option('-c, --config <dir>', 'take the settings from this configuration folder')
    .addOption(defineOption())
    .addOption(quietOption())
    .action(async (options) => (await import('./serve.js')).runServer(options));
}

function withCrawl(program: Command): Command {
  program
    .description(DESCRIPTION)
    .usage('[crawl] <url> [moreUrls...] [jobs...] [options]')
    .argument('[url]', 'a URL, a host name, or a local folder or jar; -i may stand in its place')
    .argument('[moreUrls]', 'further starting points, each with its scheme (jspider.input.urls)')
    .argument('[job...]', 'one of the jobs above, or a folder that holds jspider.properties');
  addCrawlOptions(program);
  for (const option of scrapeOptions()) program.addOption(option.helpGroup(HEADINGS.run));
  return program
    .optionsGroup(HEADINGS.run)
    .option('-o, --out <dir>', 'the output folder (default: one under jspider-out)')
    .addOption(defineOption())
    .option('--plugin <name|file>', 'add a plugin; may be repeated', collect)
    .option('--screenshots', 'save a PNG of each content page (--render --plugin screenshots)')
    .option('--as <url>', 'the public address of a local folder')
    .option('--fresh', 'remove what jspider wrote in the output folder, and start over')
    .option('--accept', 'take this refresh as it is, whatever it loses (jspider.refresh.loss.max=100)')
    .option('--refresh', 'in a cluster, run a finished crawl again')
    .option('--dry-run', "print this one page's items or Markdown, and store nothing")
    .addOption(quietOption())
    .option('-v, --verbose', 'print every event')
    .addHelpText('after', CLOSING)
    .action(async () => (await import('./startCrawl.js')).startCrawl(program));
}

function addCommands(program: Command): void {
  program.commandsGroup(HEADINGS.readers);
  withReadOptions(reword(program.command('export'), withExportAdvice))
    .description("print a crawl's records")
    .argument('<what>', "resources, links, or a plugin's collection, such as findings, items or javadoc")
    .addOption(new Option('--format <format>', 'how to print them').choices(RECORD_FORMATS).default('jsonl'))
    .option('--fields <a,b>', 'print only these fields, in this order', addFields)
    .option('--where <field=value>', 'print only the records with this value; may be repeated', addCondition)
    .action(async (what, options) => (await import('./export.js')).exportRecords(what, options));
  withReadOptions(program.command('why'))
    .description("tell how a URL was found, each rule's decision, and what happened")
    .argument('<url>', 'a URL, or a path on the base site')
    .action(async (url, options) => (await import('./why.js')).explain(url, options));
  withReadOptions(program.command('report'))
    .description("write a crawl's report, as one HTML file in its output folder")
    .action(async (options) => (await import('./report.js')).writeReport(options));
  program.commandsGroup(HEADINGS.helpers);
  addGet(program);
  addMap(program);
  addServe(program);
  program
    .command('init')
    .description('write a commented configuration folder to edit, with an example plugin')
    .argument('<dir>', 'the folder to make')
    .option('--from <job>', 'the job, or folder, that it extends', 'default')
    .action(async (dir, { from }) => (await import('./init.js')).initFolder(dir, from));
  for (const feature of FEATURES) feature.addCommands?.(program, TERMINAL);
  const select = program
    .command('select')
    .description('print what a selector finds on one page, one match a line')
    .argument('<url>', 'the page: a URL or a file')
    .argument('<selector>', 'as in "ul.products > li:contains(seeds) a"')
    .option('--attr <name>', 'print this attribute, in place of the text')
    .option('--json', 'print each match as JSON')
    .addOption(defineOption())
    .addOption(quietOption())
    .action(async (source, query, options) => {
      const define = overridesOf(options, options.define);
      await (await import('./select.js')).printMatches(source, query, { ...options, define });
    });
  for (const option of requestOptions()) select.addOption(option);
}

async function programFor(args: string[]): Promise<Command> {
  const program = newProgram('jspider').enablePositionalOptions().helpCommand(false).configureHelp(LAYOUT);
  addCommands(withCrawl(program));
  program.hook('preSubcommand', (_, command) => {
    // Options before the command's name would be dropped, and the command would read another crawl than the one named.
    const isGiven = (name: string): boolean => program.getOptionValueSource(name) === 'cli';
    if (Object.keys(program.opts()).some(isGiven))
      throw new ConfigError(`Write the options after "${command.name()}".`);
  });
  const [word] = args;
  if ([undefined, '-h', '--help'].includes(word)) await listShippedCommands(program);
  if (word === undefined) program.help({ error: true });
  if (!/^-|:\/\/|^crawl$/.test(word) && !program.commands.some((command) => command.name() === word)) {
    await (await import('./pluginCommands.js')).addPluginCommands(program, args, () =>
      withCrawl(newProgram('jspider')),
    );
  }
  // Last, since a command takes over the wording that its parent has when it is added.
  return pointToOwnHelp(reword(program, withAdvice));
}

export function main(typed: string[]): Promise<void> {
  const args = typed[0] === 'help' && !existsSync('help') ? [...typed.slice(1), '--help'] : typed;
  return runProgram(() => programFor(args), args);
}
