import { type Because, reasonFrom, type Wording } from '../../model/Reason.js';

export const BLOCK_PAGES_WORDING = {
  'blockPages.challenge': (vendor: string) => `a challenge of ${vendor}`,
  'blockPages.empty': () => 'an empty body where content was',
  'blockPages.message': () => 'a message where a page was',
  'blockPages.otherType': () => 'an HTML page where another type of file was',
  'blockPages.unrendered': () => 'a page that lacks what its scripts wrote before (add --render)',
  'blockPages.noRecords': () => 'a page without the records that it had',
  'blockPages.password': () => 'a password form where content was',
  'blockPages.cutOff': () => 'a page that breaks off',
  'blockPages.notice': () => 'a notice of an outage or a refusal where content was',
  'blockPages.contentGone': () => 'a short text where content was',
  'blockPages.unconfirmed': () => 'a short text where content was, which a second request did not confirm',
  'blockPages.frameGone': () => "a page without its content or the site's frame",
  'blockPages.samePage': () => 'one same page in place of many different ones',
  'blockPages.sameText': () => 'one same text in place of the content of different pages',
  'blockPages.shrunk': () => 'a page that has lost text while others are left blank',
  'blockPages.bare': () => "a short page without the site's frame, as errors and blocks are",
  'blockPages.redirect': () => 'a redirect to a login or a notice where content was',
} satisfies Wording;

export const becauseOfBlock: Because<typeof BLOCK_PAGES_WORDING> = reasonFrom;
