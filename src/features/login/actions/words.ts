// The words that add to the evidence about a link. A command that is in no list is found by its row, look or shape.

/**
 * `logout` and `change` only ever command. `edit` opens a form, or a list if no record is named. `maybe` is as often a
 * noun, such as "archive" or "spam".
 */
export type Verb = 'logout' | 'change' | 'edit' | 'maybe';

const listed = (list: string): string[] => list.trim().split(/\s+/);

/** `order` is a `change` where it stands bare, and else a `maybe`: "Follow", but "Follow the money". */
type Kind = Verb | 'order';

const VERBS: Record<Kind, string> = {
  logout: `logout logoff signout signoff endsession abmelden ausloggen deconnexion deconnecter uitloggen afmelden
    cerrarsesion sair esci wyloguj выйти выход ログアウト 退出 登出 注销 로그아웃`,
  change: `delete del destroy remove erase purge revert rollback unsubscribe revoke deactivate activate approve
    unapprove disapprove reject publish unpublish toggle enable disable untrash unspam unarchive unfollow unlike unstar
    unwatch unlock unblock unban unpin upvote downvote dismiss discard suspend uninstall reopen resend regenerate customize
    moveup movedown markread markunread addtocart
    loschen loeschen entfernen aktivieren deaktivieren freigeben supprimer effacer activer desactiver approuver
    eliminar borrar aprobar excluir apagar remover elimina rimuovi verwijderen verwijder usun smazat sil radera slet
    abbestellen stornieren kundigen leeren sperren entsperren zurucksetzen genehmigen ablehnen
    annuler vider resilier desabonner desinscrire desinscription rejeter archiver reinitialiser
    cancelar anular vaciar esvaziar desactivar desativar activar ativar rechazar rejeitar aprovar desuscribirse
    annulla svuota disattiva disiscriviti approva rifiuta annuleren opzeggen uitschrijven leegmaken goedkeuren
    anuluj wyczysc zrusit odstranit avbryt avsluta slett fjern hapus batalkan xoa iptal sterge torles διαγραφη
    取消 清空 退订 禁用 启用 解除 解約 退会 취소 해지 탈퇴
    poista удалить видалити حذف 削除 删除 刪除 삭제`,
  edit: 'edit modify rename bearbeiten modifier editar modifica bewerken edytuj редактировать 編集 编辑 편집',
  order: `vote follow subscribe add create cancel reset clone duplicate move clear empty flush truncate restore close
    ban hide accept decline resolve assign send restart retry kill reindex rebuild protect promote demote mute
    impersonate undo reboot shutdown refresh reload pause`,
  maybe: `trash spam archive mark like star watch new copy drop lock block pin flag confirm complete done finish join
    leave run start stop sync install update upgrade save set make pay buy refund merge favorite favourite bookmark switch`,
};
const KINDS = new Map(
  Object.entries(VERBS).flatMap(([kind, list]) => listed(list).map((verb) => [folded(verb), kind as Kind] as const)),
);

/** Words that make a command of a word that could be a noun: "Close my account", "Mark as read". */
const OBJECT_MARKERS = new Set(listed('my me this all as to selected now up down everything'));
/** Kinds of record. */
const OBJECTS = new Set(
  listed(`user account profile member customer session page post article topic thread comment message item entry record
    row file folder attachment image photo product order cart basket wishlist task issue note event tag category group
    project doc document contact address cache password notification subscription plugin theme draft status konto
    compte cuenta`),
);
/** What else stands beside a verb in a command. Any other word makes it a title, such as "Edit distance". */
const COMPANIONS = new Set([
  ...OBJECTS,
  ...listed(`do confirm bulk quick admin ajax wp the it from yes not please click here permanently forever action form
    link source section special global read unread done`),
]);
const VIEWS = new Set(
  listed(`view show detail read more open preview display see list index browse search find get fetch load download
    export print invoice intro pdf csv info about history diff log raw compare permalink link source continue next prev previous
    older newer recent media first last back sort filter page profile overview summary report help visit feed rss
    ansehen anzeigen anschauen mehr weiterlesen offnen vorschau herunterladen voir afficher lire consulter telecharger
    ver mostrar detalle detalhe leer descargar vedi visualizza dettagli leggi bekijk bekijken lees meer zobacz pokaz
    szczegoły visa vis nayta zobrazit просмотр подробнее открыть читать скачать 詳細 表示 詳細を見る 查看 详情 查看详情 보기`).map(
    folded,
  ),
);
/** Views in the languages that inflect them. */
const VIEW_STEM =
  /^(visuali[sz]|consult(a|ar|er)?$|exib|detal|dettagl|afich|baixar|scarica|podglad|wyswietl|lihat|goruntule|просм|посмотр|перегля)/;
/** Things to read, which are not also what is done to a record, as "receipt" is not and "refund" is. */
const NOUNS = new Set(
  listed(`receipt syllabus transcript agenda roster timetable timeline calendar statement certificate description
    documentation manual guide handbook datasheet brochure outline abstract biography bio portfolio map photo video audio
    attendance curriculum content dashboard chart graph analysis specification spec changelog readme wiki forum faq
    discussion lesson course homework material agreement contract payslip ledger menu recipe itinerary information
    location team staff people data media gallery article document website home progress console output board tree blob blame
    quiz gradebook roadmap backlog inbox avatar thumbnail image coverage artifact author owner parent children tail usage
    health performance inventory budget cast crew venue trailer manifest result slideshow
    rechnung beleg quittung ubersicht verlauf beschreibung protokoll profil inhalt dokumente
    facture recu fiche apercu historique programme factura recibo ficha historial resumen perfil temario fatura
    historico resumo comprovante fattura ricevuta scheda storico profilo factuur overzicht faktura historia
    счет квитанция история описание профиль 領収書 請求書 履歴 明細 概要 发票 收据 详细 상세 영수증`).map(folded),
);
/** Endings that no verb has. */
const NOUN_ENDING = /^[a-z]{3,}(ity|logy|graphy|ary|ness|sheet|heit|keit|schaft|idad|idade)$/;
const STATES = new Set(
  listed(`yes no on off active inactive enabled disabled visible hidden published draft online offline open closed
    ja nein aktiv inaktiv oui non actif inactif si activo inactivo sim nao ativo inativo attivo actief да нет активен`),
);
const ANSWERS = new Set(listed('yes no maybe on off up down ja nein vielleicht oui non sim nao да нет'));
const INFINITIVE = /..(ieren|[аие]ть|owac)$/;
const LONGEST_COMMAND = 6;
/** Writing systems that put no space between a verb and its object. */
const UNSPACED = /[\p{sc=Han}\p{sc=Katakana}]/u;
const UNSPACED_VERBS = [...KINDS.keys()].filter((verb) => UNSPACED.test(verb));

function folded(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

/** The text's words, in lower case and without accents. A capital starts a word, as in `deleteUser`. */
export function wordsOf(text: string): string[] {
  return folded(text.slice(0, 300).replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

function isAmong(words: Set<string>, word: string): boolean {
  return words.has(word) || words.has(word.replace(/s$/, ''));
}

function isCompanion(word: string): boolean {
  return OBJECT_MARKERS.has(word) || isAmong(COMPANIONS, word) || /^\d/.test(word);
}

/** Also finds a verb that is joined to its object, as in `editpage` and `userlogout`. */
function verbIn(word: string): Kind | undefined {
  if (KINDS.has(word) || word.length > 24) return KINDS.get(word);
  if (INFINITIVE.test(word) && !VIEWS.has(word) && !VIEW_STEM.test(word)) return 'order';
  if (UNSPACED.test(word)) {
    const verb = UNSPACED_VERBS.find(
      (one) =>
        word.length <= 10 &&
        (word.replace(/する$/, '').endsWith(one) ||
          (word.length <= 5 && /^\p{sc=Han}+$/u.test(word) && word.startsWith(one))),
    );
    return verb ? KINDS.get(verb) : undefined;
  }
  for (let cut = 2; cut < word.length - 1; cut++) {
    const [head, tail] = [word.slice(0, cut), word.slice(cut)];
    const verb =
      isAmong(COMPANIONS, tail) && tail.length > 3 ? KINDS.get(head) : COMPANIONS.has(head) && KINDS.get(tail);
    if (verb) return verb;
  }
  return undefined;
}

export interface Phrase {
  verb: Verb;
  /** Whether the phrase holds nothing but the verb and words that go with a command. */
  isBare: boolean;
  /** Whether the verb comes first. */
  leads: boolean;
  /** Whether the phrase goes on as a command does: "Delete this …", "Set as …". */
  pointsAt: boolean;
}

const STRONGEST_FIRST: Kind[] = ['logout', 'change', 'edit', 'order', 'maybe'];

/** The strongest verb among the words. */
export function phraseOf(said: string[]): Phrase | undefined {
  const words = said.filter((word, at) => word !== 'me' || !/^(out|off)$/.test(said[at + 1] ?? ''));
  const found: [kind: Kind, at: number][] = [];
  let isBare = words.length <= LONGEST_COMMAND && words[0] !== 'the';
  for (let at = 0; at < words.length; at++) {
    const pair = at + 1 < words.length ? KINDS.get(words[at] + words[at + 1]) : undefined;
    // Before another word, `del` is mostly Spanish or Italian.
    const isArticle = words[at] === 'del' && !isCompanion(words[at + 1] ?? 'it');
    const verb = isArticle ? undefined : (pair ?? verbIn(words[at]));
    if (verb) found.push([verb, at]);
    else isBare &&= isCompanion(words[at]);
    if (pair) at++;
  }
  const verb = STRONGEST_FIRST.find((kind) => found.some(([one]) => one === kind));
  if (!verb) return undefined;
  const leads = found[0][1] === 0;
  const pointsAt = leads && /^(this|my|all|selected|as|to)$/.test(words[1] ?? '');
  if (verb === 'order') return { verb: isBare || pointsAt ? 'change' : 'maybe', isBare, leads, pointsAt };
  const isOrder = verb === 'maybe' && isBare && leads && words.some((word) => OBJECT_MARKERS.has(word));
  return { verb: isOrder ? 'change' : verb, isBare, leads, pointsAt };
}

export function namesObject(words: string[]): boolean {
  return words.length === 1 && isAmong(OBJECTS, words[0]);
}

export function isAnswer(words: string[]): boolean {
  return words.length === 1 && ANSWERS.has(words[0]);
}

export function namesState(words: string[]): boolean {
  return words.length === 1 && STATES.has(words[0]);
}

/** Whether the words ask to be shown something: "View", "Read more", `showthread`, `comments`. */
export function showsOnly(words: string[]): boolean {
  const [first = '', last = first] = words;
  const isCollection = words.length === 1 && /^[a-z]{2,}[^sui]s$/.test(first);
  return (
    isCollection ||
    (words.length > 0 && words.every((word) => isAmong(NOUNS, word) || NOUN_ENDING.test(word))) ||
    VIEW_STEM.test(first) ||
    isAmong(VIEWS, first) ||
    (words.length === 2 && isAmong(VIEWS, last)) ||
    /^(view|show|list|get)/.test(first)
  );
}
