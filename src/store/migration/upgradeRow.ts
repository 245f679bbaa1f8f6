import { type Copy, type Decision, type Notes, type Row, UNREAD } from '../../model/rows.js';
import { upgradeReason } from './upgradeReason.js';

interface OldCopy extends Omit<Copy, 'reason'> {
  reason: string | null;
  detour?: true;
}

/** A row as format 1 has it, where that differs from today's. */
export interface OldRow extends Omit<Row, 'reason' | 'notes'> {
  reason: string | null;
  notes: Omit<Notes, 'copy' | 'replaced'> & { copy?: OldCopy; replaced?: Pick<Notes, 'body'> & { copy: OldCopy } };
}

function upgradeCopy({ detour, reason, ...copy }: OldCopy): Copy {
  return { ...copy, reason: reason === null ? null : upgradeReason(reason), isDiverted: detour, reading: UNREAD };
}

function upgradeDecision(decision: Decision): Decision {
  const [stage, rule, verdict, reason] = decision;
  return typeof reason === 'string' ? [stage, rule, verdict, upgradeReason(reason)] : decision;
}

export function upgradeRow({ reason, notes, ...row }: OldRow): Row {
  const { decisions, copy, replaced } = notes;
  return {
    ...row,
    reason: reason === null ? null : upgradeReason(reason),
    notes: {
      ...notes,
      decisions: decisions.map(upgradeDecision),
      copy: copy && upgradeCopy(copy),
      replaced: replaced && { ...replaced, copy: upgradeCopy(replaced.copy) },
    },
  };
}
