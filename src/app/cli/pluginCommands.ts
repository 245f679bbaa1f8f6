import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { CommandContext, PluginCommand } from '../../api/plugin.js';
import { loadPluginByName } from '../../config/components/loadComponent.js';
import { PRIVATE_FOLDER } from '../../store/output/places.js';
import { abortOnSignals, EXIT, exitCodeOf } from './exit.js';
import { crawlsFolder } from './folderOrCommand.js';
import { refuseJobFirst } from './operands.js';
import { collect, defineOption, type Overrides, quietOption } from './options.js';
import type { OpenCrawl } from './readCrawl.js';
import { print, terminalLog } from './terminal.js';

interface SharedOptions {
  out?: string[];
  define?: Overrides;
  quiet?: string | boolean;
}

async function run(command: PluginCommand, parsed: Command): Promise<void> {
  const { openCrawl } = await import('./readCrawl.js');
  const { out, define = {}, ...options } = parsed.opts<SharedOptions>();
  const log = terminalLog(options.quiet === true ? 'quiet' : 'normal');
  const signal = abortOnSignals();
  const open: OpenCrawl[] = [];
  try {
    const crawlsItself = command.crawlsItself?.(options) === true;
    const emptyFolders = (crawlsItself && out?.filter((folder) => !existsSync(join(folder, PRIVATE_FOLDER)))) || [];
    for (const folder of out ?? (crawlsItself ? [] : [undefined])) {
      if (!emptyFolders.includes(folder as string)) open.push(await openCrawl({ out: folder, define }));
    }
    const context: CommandContext = {
      args: parsed.args,
      options,
      crawls: open.map(({ outDir, crawl }) => ({ outDir, crawl })),
      emptyFolders,
      overrides: define,
      log,
      print,
      signal,
      async open(folder: string): Promise<CommandContext['crawls'][number]> {
        const { outDir, crawl } = open[open.push(await openCrawl({ out: folder })) - 1];
        return { outDir, crawl };
      },
      fail(message?: string): void {
        if (message !== undefined) log.error(message);
        process.exitCode = EXIT.checkFailed;
      },
    };
    await command.run(context);
    if (signal.aborted) process.exitCode = exitCodeOf(signal.reason);
  } finally {
    for (const { storage } of open) await storage.close();
  }
}

function define(parsed: Command, command: PluginCommand): void {
  parsed.description(command.description).allowUnknownOption(command.takesAnyText ?? false);
  if (command.arguments) parsed.arguments(command.arguments);
  parsed
    .option(
      '-o, --out <dir>',
      "a crawl's output folder; may be repeated (default: the newest under jspider-out)",
      collect,
    )
    .addOption(defineOption());
  for (const { flags, description } of command.options ?? []) parsed.option(flags, description);
  // A plugin may have given either spelling a meaning of its own.
  if (!parsed.options.some(({ short, long }) => short === '-q' || long === '--quiet')) parsed.addOption(quietOption());
  parsed.action(() => run(command, parsed));
}

/**
 * Adds `jspider <plugin>` and `jspider <plugin> <command>` where the first word names a plugin, and not a folder that is
 * to be crawled. `newCrawl` makes a command with a crawl's options, on which to try the words.
 */
export async function addPluginCommands(program: Command, args: string[], newCrawl: () => Command): Promise<void> {
  const [word, next = ''] = args;
  const { command, commands } = (await loadPluginByName(word)) ?? {};
  const namesSubcommand = commands !== undefined && Object.hasOwn(commands, next);
  if (typeof command?.run === 'function' && !namesSubcommand) {
    if (!(await crawlsFolder(args, newCrawl()))) define(program.command(word), command);
  } else if (commands && (namesSubcommand || !existsSync(word))) {
    if (!namesSubcommand && (next.includes('://') || existsSync(next))) refuseJobFirst(word);
    const group = program.command(word).description(`the commands of plugin ${word}`);
    for (const [name, subcommand] of Object.entries(commands)) define(group.command(name), subcommand);
  }
}
