import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { CommandContext, PluginCommand } from '../api/plugin.js';
import { loadPluginByName } from '../components/loadComponent.js';
import { abortOnSignals, EXIT, exitCodeOf } from './exit.js';
import { collect, defineOption, type Overrides } from './options.js';
import type { OpenCrawl } from './readCrawl.js';
import { terminalLog } from './terminal.js';

async function run(command: PluginCommand, parsed: Command): Promise<void> {
  const { openCrawl } = await import('./readCrawl.js');
  const { out = [undefined], define, ...options } = parsed.opts<{ out?: (string | undefined)[]; define?: Overrides }>();
  const log = terminalLog();
  const signal = abortOnSignals();
  const open: OpenCrawl[] = [];
  try {
    for (const folder of out) open.push(await openCrawl({ out: folder, define }));
    const context: CommandContext = {
      args: parsed.args,
      options,
      crawls: open.map(({ outDir, crawl }) => ({ outDir, crawl })),
      log,
      signal,
      fail(message: string): void {
        log.error(message);
        process.exitCode = EXIT.checkFailed;
      },
    };
    await command.run(context);
    if (signal.aborted) process.exitCode = exitCodeOf(signal.reason);
  } finally {
    for (const { storage } of open) await storage.close();
  }
}

/** Adds `jspider <plugin> <command>` where the first word names a plugin, and not a folder that is to be crawled. */
export async function addPluginCommands(program: Command, [word, next]: string[]): Promise<void> {
  const commands = (await loadPluginByName(word))?.commands;
  if (!commands || (existsSync(word) && !Object.hasOwn(commands, next ?? ''))) return;
  const group = program.command(word).description(`the commands of plugin ${word}`);
  for (const [name, command] of Object.entries(commands)) {
    const parsed = group.command(name).description(command.description);
    if (command.arguments) parsed.arguments(command.arguments);
    parsed
      .option('-o, --out <dir>', "a crawl's output folder; may be repeated (default: the newest)", collect)
      .addOption(defineOption());
    for (const { flags, description } of command.options ?? []) parsed.option(flags, description);
    parsed.action(() => run(command, parsed));
  }
}
