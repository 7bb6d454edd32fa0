/** The export menus of a figure and of a table. Each asks before it writes corpus text. */
import { Download, FileImage, FileSpreadsheet, FileText, PenTool } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { attempt, Button, Dialog, Menu, type MenuAction, type Table } from '../kit/index.ts';
import { tableOf, type Chart } from '../plots/chart.ts';
import { chartImage } from '../plots/draw.ts';
import { download } from '../../support/download.ts';
import { holdsText, toCsv, toMarkdown, withoutText } from './formats.ts';

interface Export {
  holdsText: boolean;
  save(withText: boolean): unknown;
}

type Offer = Omit<MenuAction, 'run'> & { prepare(): Export };

export function FigureMenu({ chart, title }: { chart: () => Chart; title?: string }): ReactNode {
  const table = (): Table => tableOf(chart());
  const offers: Offer[] = [
    { label: 'Image as PNG', icon: FileImage, prepare: () => imageExport(chart(), 'png') },
    { label: 'Image as SVG', icon: PenTool, prepare: () => imageExport(chart(), 'svg') },
    ...tableOffers(table, table),
  ];
  return <ExportMenu title={title ?? 'the figure'} offers={offers} />;
}

interface TableMenuProps {
  table: () => Table;
  /** The same table as a reader wants it in a report, where that is not as a spreadsheet does. */
  readable?: () => Table;
  title?: string;
}

export function TableMenu({ table, readable = table, title }: TableMenuProps): ReactNode {
  return <ExportMenu title={title ?? 'the table'} offers={tableOffers(table, readable)} />;
}

function tableOffers(table: () => Table, readable: () => Table): Offer[] {
  return [
    {
      label: 'Data as CSV',
      icon: FileSpreadsheet,
      prepare: () => tableExport(table(), 'csv', toCsv),
    },
    {
      label: 'Table as Markdown',
      icon: FileText,
      prepare: () => tableExport(readable(), 'md', toMarkdown),
    },
  ];
}

function tableExport(table: Table, ending: string, write: (table: Table) => string): Export {
  return {
    holdsText: holdsText(table),
    save: (withText) =>
      download(`${table.title}.${ending}`, write(withText ? table : withoutText(table))),
  };
}

/** An image shows no point's text. */
function imageExport(chart: Chart, format: 'png' | 'svg'): Export {
  const save = async (): Promise<void> =>
    download(`${chart.title}.${format}`, await chartImage(chart, format));
  return { holdsText: false, save };
}

function ExportMenu({ title, offers }: { title: string; offers: Offer[] }): ReactNode {
  const [asking, setAsking] = useState<Export | null>(null);
  const begin = (chosen: Export): unknown =>
    chosen.holdsText ? setAsking(chosen) : chosen.save(true);
  const finish = (withText: boolean): void => {
    attempt(() => asking?.save(withText));
    setAsking(null);
  };
  return (
    <>
      <Menu
        label={`Export ${title}`}
        icon={Download}
        actions={offers.map((offer) => ({ ...offer, run: () => begin(offer.prepare()) }))}
      />
      {asking && (
        <Dialog
          title="This export holds corpus text"
          onClose={() => setAsking(null)}
          actions={
            <>
              <Button onClick={() => finish(false)}>Leave the text out</Button>
              <Button variant="primary" onClick={() => finish(true)}>
                Include the text
              </Button>
            </>
          }
        >
          <p>
            Whoever gets the file can read these sentences. Its numbers are the same either way.
          </p>
        </Dialog>
      )}
    </>
  );
}
