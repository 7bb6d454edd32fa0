/** How one file is decoded, parsed and placed, each open to correction. */
import type { ReactNode } from 'react';
import type { Split } from '../../corpus/corpus.ts';
import { separatorNamed, type FileCorrection, type TextFormat } from '../../corpus/corrections.ts';
import type { FileReport } from '../../corpus/journal.ts';
import { Field, Switch } from '../kit/index.ts';
import { Choice, Entry } from './controls.tsx';
import { correctFile } from './intake.ts';
import { NO_ROLES } from './roles.ts';

const FORMATS: Record<TextFormat, string> = {
  lines: 'A sentence a line',
  prose: 'Running prose',
  table: 'Table',
  labels: 'A label a line',
  json: 'JSON',
  tmx: 'TMX',
};

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Western (Windows-1252)',
  macintosh: 'Western (Mac)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  gb18030: 'Simplified Chinese (GB 18030)',
  big5: 'Traditional Chinese (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC)',
  'euc-kr': 'Korean (EUC)',
};

const SPLITS = { '': 'As inferred', train: 'train', valid: 'valid', test: 'test' };

interface FileFieldsProps {
  report: FileReport;
  correction: FileCorrection;
  /** For the file's bytes, which the sheets within it share. */
  onDecoding: (changes: FileCorrection) => void;
  onLayout: (changes: FileCorrection) => void;
}

export function FileFields({
  report,
  correction,
  onDecoding,
  onLayout,
}: FileFieldsProps): ReactNode {
  const { path, format, encoding, separator, quoting, header, style, split, reference } = {
    ...report,
    ...Object.fromEntries(Object.entries(correction).filter(([, value]) => value !== undefined)),
  };
  const isText = format !== 'xlsx' && format !== 'parquet';
  const hasOwnStyles =
    format === 'labels' ||
    (report.firstRows !== undefined && style === undefined && report.columns!.length > 1);
  return (
    <div className="data-fields">
      {isText && (
        <>
          <Field label="Format">
            <Choice
              value={(format ?? '') as TextFormat}
              options={FORMATS}
              onChoose={(chosen) => onDecoding({ ...NO_ROLES, format: chosen, header: undefined })}
            />
          </Field>
          <Field label="Encoding">
            <Choice<string>
              value={encoding ?? ''}
              options={ENCODINGS}
              onChoose={(chosen) => onDecoding({ encoding: chosen })}
            />
          </Field>
        </>
      )}
      {format === 'table' && (
        <Field label="Separator">
          <Entry
            placeholder="tab , ; |||"
            value={separator === '\t' ? 'tab' : (separator ?? '')}
            onEnter={(typed) =>
              onDecoding({ ...NO_ROLES, separator: separatorNamed(typed) || undefined })
            }
          />
        </Field>
      )}
      {header !== undefined && (
        <Field label="Header line">
          <Entry
            type="number"
            min={0}
            placeholder="none"
            value={header > 0 ? String(header) : ''}
            onEnter={(typed) => onLayout({ header: Math.max(0, Math.floor(Number(typed))) })}
          />
        </Field>
      )}
      {!hasOwnStyles && (
        <Field label="Style">
          <Entry
            value={style ?? ''}
            onEnter={(typed) => correctFile(path, { style: typed || undefined })}
          />
        </Field>
      )}
      <Field label="Split">
        <Choice<Split | ''>
          value={split ?? ''}
          options={SPLITS}
          onChoose={(chosen) => correctFile(path, { split: chosen || undefined })}
        />
      </Field>
      {format === 'table' && (
        <Switch checked={quoting ?? true} onChange={(isOn) => onDecoding({ quoting: isOn })}>
          Quoted cells
        </Switch>
      )}
      {!hasOwnStyles && (
        <Switch
          checked={reference ?? false}
          onChange={(isOn) => correctFile(path, { reference: isOn })}
        >
          References
        </Switch>
      )}
    </div>
  );
}
