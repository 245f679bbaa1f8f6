import type { Command } from 'commander';
import { defineOption, newProgram, pointToOwnHelp } from '../cli/options.js';
import { runProgram } from '../cli/runProgram.js';

const DESCRIPTIONS = {
  headers: "print the response's headers",
  info: 'print the final URL, redirects, status, type, size, time and headers',
  fetch: 'print the body',
  findlinks: 'print each URL that the page or style sheet names',
  email: "print the address of each of the page's mailto: links",
} as const;

function addTool(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<url>', 'a URL, a host name, or a local page or folder')
    .option('-c, --config <job>', 'take the site settings from this job or configuration folder')
    .addOption(defineOption());
}

function toolProgram(): Command {
  const program = newProgram('jspider-tool').description("Fetches one URL with jspider's engine and site settings.");
  for (const [name, description] of Object.entries(DESCRIPTIONS)) {
    addTool(program, name, description).action(async (url, options) =>
      (await import('./printers.js')).printWith(name as keyof typeof DESCRIPTIONS, url, options),
    );
  }
  addTool(program, 'download', 'save the body')
    .argument('<file>', 'a file that does not exist yet')
    .action(async (url, file, options) => (await import('./download.js')).download(url, file, options));
  return pointToOwnHelp(program);
}

export function main(args: string[]): Promise<void> {
  return runProgram(toolProgram, args);
}
