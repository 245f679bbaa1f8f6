// Which insertion mode holds after a table, a select or a template has ended.
import { Vector } from '../../links/assembly/Vector';
import { Name } from '../../links/html/Name';
import { addMarker, clearThroughMarker } from './formatting';
import { CELL, TABLE_SECTION } from './groups';
import { openElement } from './insertion';
import { findBefore, openAt, popThrough, top } from './openElements';
import { DONE, Mode, retryIn, switchTo } from './state';

/** The mode of each open template. */
let templateModes = changetype<Vector>(0);

export function forgetTemplates(): void {
  templateModes = new Vector();
}

function modeOfSelect(place: i32): Mode {
  for (let below = place - 1; below > 0 && openAt(below).name !== Name.TEMPLATE; below--) {
    if (openAt(below).name === Name.TABLE) return Mode.IN_SELECT_IN_TABLE;
  }
  return Mode.IN_SELECT;
}

function modeOfOpenElements(): Mode {
  for (let place = top; place > 0; place--) {
    const entry = openAt(place);
    if (entry.is(CELL)) return Mode.IN_CELL;
    if (entry.is(TABLE_SECTION)) return Mode.IN_TABLE_BODY;
    if (entry.name === Name.TR) return Mode.IN_ROW;
    if (entry.name === Name.CAPTION) return Mode.IN_CAPTION;
    if (entry.name === Name.COLGROUP) return Mode.IN_COLUMN_GROUP;
    if (entry.name === Name.TABLE) return Mode.IN_TABLE;
    if (entry.name === Name.SELECT) return modeOfSelect(place);
    if (entry.name === Name.TEMPLATE) return templateModes.at(templateModes.length - 1);
    if (entry.name === Name.HEAD) return Mode.IN_HEAD;
    if (entry.name === Name.BODY) return Mode.IN_BODY;
  }
  return Mode.AFTER_HEAD;
}

/** As `popThrough`, for an element that has a mode of its own. */
export function leave(place: i32): bool {
  if (!popThrough(place)) return false;
  switchTo(modeOfOpenElements());
  return true;
}

export function openTemplate(): bool {
  openElement();
  addMarker();
  templateModes.push(Mode.IN_TEMPLATE);
  return switchTo(Mode.IN_TEMPLATE);
}

/** A template's first start tag tells what kind of content it has. */
export function retryTemplateIn(mode: Mode): bool {
  templateModes.put(templateModes.length - 1, mode);
  return retryIn(mode);
}

export function closeTemplate(): bool {
  const place = findBefore(0, Name.TEMPLATE);
  if (place === 0) return DONE;
  clearThroughMarker();
  templateModes.size -= 4;
  leave(place);
  return DONE;
}
