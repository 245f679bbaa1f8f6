// Debian's WordPress and MediaWiki, each with some content, served by PHP's own server on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../support/port.js';
import { seeded } from '../../support/random.js';
import { inScratch } from './measure.js';

export const PHP_NEEDS = {
  '/usr/bin/php': 'php-cli, php-mysql and php-sqlite3',
  '/usr/sbin/mariadbd': 'mariadb-server',
  '/usr/share/wordpress/wp-content/themes/twentytwentyone': 'wordpress and wordpress-theme-twentytwentyone',
  '/usr/share/mediawiki': 'mediawiki',
};

const BIRDS = 'Wren Robin Heron Swift Finch Raven Crane Stork Plover Dunlin Kestrel Curlew Gannet'.split(' ');
const WORDS =
  'nest reed dawn flock wing marsh call winter coast feeds near over under the a quiet early northern'.split(' ');
const random = seeded(1);
const prose = (words) => `${Array.from({ length: words }, () => random.pick(WORDS)).join(' ')}.`;
const php = (cwd, args, env) =>
  execFileSync('php', ['-d', 'error_reporting=1', ...args], { cwd, env: { ...process.env, ...env } });

/** Runs `work` while the program does, from when `isReady` says so. */
async function whileRunning(command, args, options, isReady, work) {
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  try {
    for (let tries = 0; !(await isReady()); tries++) {
      if (child.exitCode !== null || tries === 300) throw new Error(`${command} did not start`);
      await sleep(100);
    }
    return await work();
  } finally {
    if (child.kill()) await once(child, 'exit');
  }
}

/** `work` gets the site's `url`, and `takeCount`, which gives the number of requests since its last call. */
function serve(root, host, env, work) {
  const [log, router] = [join(root, '../requests'), join(root, '../router.php')];
  const count = `file_put_contents('${log}', '.', FILE_APPEND);`;
  const isFile = `is_file('${root}' . preg_replace('~(?<=\\.php)/.*~', '', parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH)))`;
  const page = `$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php'; require '${root}/index.php';`;
  writeFileSync(router, `<?php ${count} if (${isFile}) return false; ${page}`);
  const takeCount = () => {
    const requests = readFileSync(log).length;
    rmSync(log);
    return requests;
  };
  const url = `http://${host}/`;
  const isReady = () => fetch(`${url}index.php`, { redirect: 'manual' }).then(takeCount, () => 0);
  const options = { cwd: root, env: { ...process.env, ...env } };
  return whileRunning('php', ['-d', 'opcache.enable_cli=1', '-S', host, router], options, isReady, () =>
    work({ url, takeCount }),
  );
}

/** A main page and 13 articles. */
export function withMediaWiki(work) {
  return inScratch(async (scratch) => {
    const [root, host] = [join(scratch, 'site'), `127.0.0.1:${await freePort()}`];
    execFileSync('bash', ['-c', 'cp -rL /usr/share/mediawiki "$0" 2>/dev/null; rm -f "$0/LocalSettings.php"', root]);
    const place = [
      '--dbtype=sqlite',
      `--dbpath=${scratch}/data`,
      `--confpath=${root}`,
      `--server=http://${host}`,
      '--scriptpath=',
    ];
    php(root, ['maintenance/install.php', ...place, '--skins=Vector', '--pass=a-long-password', 'Birds', 'Admin']);
    const texts = Object.fromEntries(
      BIRDS.map((bird) => [bird, `${prose(60)}\n\n== Song ==\n${prose(80)} [[${random.pick(BIRDS)}]]`]),
    );
    texts['Main Page'] = `${prose(40)}\n${BIRDS.map((bird) => `* [[${bird}]]`).join('\n')}`;
    for (const [title, text] of Object.entries(texts)) writeFileSync(join(scratch, `${title}.txt`), text);
    const env = { MW_CONFIG_FILE: join(root, 'LocalSettings.php'), MW_INSTALL_PATH: root };
    php(
      root,
      [
        'maintenance/importTextFiles.php',
        '--overwrite',
        ...Object.keys(texts).map((title) => join(scratch, `${title}.txt`)),
      ],
      env,
    );
    php(root, ['maintenance/runJobs.php'], env);
    return serve(root, host, env, work);
  });
}

/** 39 posts with tags, categories and comments, beside WordPress's own post and page. */
export function withWordPress(work) {
  return inScratch(async (scratch) => {
    const [root, socket, host] = [join(scratch, 'site'), join(scratch, 'socket'), `127.0.0.1:${await freePort()}`];
    execFileSync('bash', ['-c', 'cp -rL /usr/share/wordpress "$0" 2>/dev/null; true', root]);
    const database = ['--no-defaults', `--user=${userInfo().username}`, `--datadir=${scratch}/data`];
    execFileSync('mariadb-install-db', [...database, '--auth-root-authentication-method=normal']);
    const constants = {
      DB_NAME: 'test',
      DB_USER: 'root',
      DB_PASSWORD: '',
      DB_HOST: `localhost:${socket}`,
      WP_HOME: `http://${host}`,
      WP_SITEURL: `http://${host}`,
      WP_DEFAULT_THEME: 'twentytwentyone',
      DISABLE_WP_CRON: true,
    };
    const defines = Object.entries(constants).map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`);
    writeFileSync(
      join(root, 'wp-config.php'),
      `<?php ${defines.join(' ')} $table_prefix = 'wp_'; require_once ABSPATH . 'wp-settings.php';`,
    );
    mkdirSync(join(root, 'wp-content/mu-plugins'));
    writeFileSync(
      join(root, 'wp-content/mu-plugins/alone.php'),
      "<?php add_filter('pre_http_request', fn() => new WP_Error()); add_filter('pre_wp_mail', '__return_true');",
    );
    const posts = BIRDS.flatMap((bird) =>
      ['Seeing', 'Hearing', 'Ringing'].map((verb) => [`${verb} the ${bird}`, `<p>${prose(150)}</p>`, bird, verb]),
    );
    writeFileSync(join(scratch, 'posts.json'), JSON.stringify(posts));
    const fill = `require 'wp-load.php'; require 'wp-admin/includes/taxonomy.php'; $wp_rewrite->set_permalink_structure('/%postname%/');
      create_initial_taxonomies(); wp_set_current_user(1);
      foreach (json_decode(file_get_contents('../posts.json')) as $n => [$title, $text, $tag, $category]) {
        $id = wp_insert_post(['post_title' => $title, 'post_content' => $text, 'post_status' => 'publish', 'tags_input' => [$tag], 'post_category' => [wp_create_category($category)], 'post_date' => date('Y-m-d', 1600000000 + $n * 600000)]);
        if ($n % 4 == 0) wp_insert_comment(['comment_post_ID' => $id, 'comment_author' => 'Reader', 'comment_content' => "I saw $n."]);
      }
      flush_rewrite_rules();`;
    return whileRunning(
      '/usr/sbin/mariadbd',
      [...database, `--socket=${socket}`, '--skip-networking'],
      {},
      () => existsSync(socket),
      () => {
        const install =
          "define('WP_INSTALLING', true); require 'wp-load.php'; require 'wp-admin/includes/upgrade.php'; wp_install('Birds', 'admin', 'admin@site.test', true);";
        for (const code of [install, fill]) php(root, ['-r', code]);
        return serve(root, host, {}, work);
      },
    );
  });
}
