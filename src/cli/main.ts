import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { ConfigError } from '../errors.js';
import { RECORD_FORMATS } from '../export/formatRecords.js';
import { guardAgainstPlugins, runProgram } from './exit.js';
import { withAdvice } from './habits.js';
import { addCondition, addFields, collect, defineOption, newProgram, withReadOptions } from './options.js';
import { overridesOf, shorthandOptions, withMoreUrls } from './shorthands.js';
import { terminalLog } from './terminal.js';

// Each command's code loads only when it runs.

const MORE_HELP = `
Shipped configurations: default, checkErrors, download, scrape, markdown, audit, javadoc.
A plugin's own commands: jspider <plugin> --help, such as jspider javadoc --help.
Exit codes: 0 done, 1 a check failed, 2 bad usage, 3 could not finish, 130 or 143 interrupted.`;

/** For the help only. The one that is to run comes from its plugin. */
async function listShippedCommands(program: Command): Promise<void> {
  for (const [name, command] of await (await import('./shippedCommands.js')).shippedCommands()) {
    const listed = program.command(name).description(command.description).option('-o, --out <dir>');
    if (command.arguments) listed.arguments(command.arguments);
  }
}

async function refuseMistypedCommand(program: Command, word: string): Promise<void> {
  const { closest } = await import('../config/closest.js');
  const shipped = program.args[0] === word ? await (await import('./shippedCommands.js')).shippedCommands() : [];
  // Their names are so short that hosts such as `app` would pass for slips.
  const alike = shipped.map(([name]) => name).filter((name) => name[0] === word[0]);
  if (alike.includes(word)) throw new ConfigError(`Write the options after "${word}".`);
  const likely = closest(word, [...program.commands.map((command) => command.name()), ...alike]);
  if (likely) throw new ConfigError(`"${word}" is no command, URL, file or folder. Did you mean ${likely}?`);
}

function withCrawl(program: Command): Command {
  program
    .description('Crawls a site. The same command again carries on an unfinished crawl, or refreshes a finished one.')
    .usage('[crawl] [options] <baseUrl> [moreUrls...] [configDir]')
    .argument('[baseUrl]', 'a URL, a host name, or a local folder or jar; -i may stand in its place')
    .argument('[moreUrls]', 'further starting points, each with its scheme (jspider.input.urls)')
    .argument('[configDir...]', 'a folder that holds jspider.properties, or a shipped configuration (default: default)')
    .option('-o, --out <dir>', 'the output folder (default: one under jspider-out)');
  for (const option of shorthandOptions()) program.addOption(option);
  return program
    .addOption(defineOption())
    .option('--plugin <name|file>', 'add a plugin; may be repeated', collect)
    .option('--as <url>', 'the public address of a local folder')
    .option('--fresh', 'remove what jspider wrote in the output folder, and start over')
    .option('--refresh', 'in a cluster, run a finished crawl again')
    .option('--dry-run', "print the scraper's records for this one page, and store nothing")
    .option('-q, --quiet', 'print only results, warnings and errors')
    .option('-v, --verbose', 'print every event')
    .addHelpText('after', MORE_HELP)
    .action(async () => {
      // Which of the operands is which depends on their spelling.
      const [words, options] = [program.args, program.opts()];
      const overrides = overridesOf(options, options.define);
      const { baseUrl, moreUrls, configDir } = (await import('./operands.js')).operandsOf(words, overrides, options.as);
      if (/^[a-z]+$/i.test(baseUrl) && !existsSync(baseUrl)) await refuseMistypedCommand(program, baseUrl);
      if (options.dryRun && (baseUrl === '' || options.input || moreUrls.length > 0)) {
        throw new ConfigError('--dry-run reads one page. Give one URL, and no list.');
      }
      const run = options.dryRun ? (await import('./dryRun.js')).dryRun : (await import('./crawl.js')).crawl;
      guardAgainstPlugins(terminalLog(options.verbose ? 'verbose' : 'quiet'));
      await run(baseUrl, configDir, { ...options, define: withMoreUrls(overrides, moreUrls) });
    });
}

function addCommands(program: Command): void {
  program
    .command('init')
    .description('write a commented configuration folder to edit, with an example plugin')
    .argument('<dir>', 'the folder to make')
    .option('--from <name>', 'the shipped configuration, or folder, that it extends', 'default')
    .action(async (dir, { from }) => (await import('./init.js')).initFolder(dir, from));
  withReadOptions(program.command('export'))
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
  program
    .command('login')
    .description('log in by hand in a visible browser, and save its cookies for --cookies')
    .argument('<url>', 'the page to open')
    .requiredOption('--save <file>', 'the file to write, which only you can read')
    .addOption(defineOption())
    .action(async (url, options) => (await import('./login.js')).logIn(url, options));
  program
    .command('select')
    .description("print what a selector in jsoup's dialect finds on one page, one match a line")
    .argument('<url|file>', 'the page')
    .argument('<selector>', 'as in "ul.products > li:contains(seeds) a"')
    .option('--attr <name>', 'print this attribute, in place of the text')
    .option('--json', 'print each match as JSON')
    .addOption(defineOption())
    .action(async (source, query, options) => (await import('./select.js')).printMatches(source, query, options));
}

async function programFor(args: string[]): Promise<Command> {
  const program = newProgram('jspider', withAdvice)
    .enablePositionalOptions()
    .helpCommand(false)
    .configureHelp({ minWidthToWrap: 30 });
  addCommands(withCrawl(program));
  program.hook('preSubcommand', (_, command) => {
    // They would be dropped, and the command would read another crawl than the one named.
    const isGiven = (name: string): boolean => program.getOptionValueSource(name) === 'cli';
    if (Object.keys(program.opts()).some(isGiven))
      throw new ConfigError(`Write the options after "${command.name()}".`);
  });
  const [word] = args;
  const asksForHelp = word === 'help' && !existsSync(word);
  if (asksForHelp || [undefined, '-h', '--help'].includes(word)) await listShippedCommands(program);
  if (asksForHelp) program.help();
  if (word === undefined) program.help({ error: true });
  if (!/^-|:\/\/|^crawl$/.test(word) && !program.commands.some((command) => command.name() === word)) {
    await (await import('./pluginCommands.js')).addPluginCommands(program, args, () =>
      withCrawl(newProgram('jspider')),
    );
  }
  return program;
}

export function main(args: string[]): Promise<void> {
  return runProgram(() => programFor(args), args);
}
