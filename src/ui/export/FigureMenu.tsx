/** The export menus of a figure and of a table. Each asks before it writes corpus text. */
import { Download, FileImage, FileSpreadsheet, FileText, PenTool } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toCsv } from '../../support/csv.ts';
import { download } from '../../support/download.ts';
import { attempt, Button, Dialog, Menu, type MenuAction, type Table } from '../kit/index.ts';
import { tableOf, type Chart } from '../plots/chart.ts';
import { chartImage } from '../plots/draw.ts';
import { holdsText, toMarkdown, withoutText } from './formats.ts';

export function FigureMenu({ chart, title }: { chart: () => Chart; title: string }): ReactNode {
  // An image shows no point's text, so there is nothing to ask.
  const save = async (drawn: Chart, format: 'png' | 'svg'): Promise<void> =>
    download(`${drawn.title}.${format}`, await chartImage(drawn, format));
  const images = [
    { label: 'Image as PNG', icon: FileImage, run: () => save(chart(), 'png') },
    { label: 'Image as SVG', icon: PenTool, run: () => save(chart(), 'svg') },
  ];
  return <TableMenu title={title} table={() => tableOf(chart())} images={images} />;
}

interface TableMenuProps {
  table: () => Table;
  /** The same table as a reader wants it in a report, where that is not as a spreadsheet does. */
  readable?: () => Table;
  title?: string;
  images?: MenuAction[];
}

type TableFile = { table: Table; format: 'csv' | 'md' };

function saveTable({ table, format }: TableFile): void {
  download(`${table.title}.${format}`, format === 'csv' ? toCsv(table) : toMarkdown(table));
}

export function TableMenu(props: TableMenuProps): ReactNode {
  const { table, readable = table, title = 'the table', images = [] } = props;
  const [asking, setAsking] = useState<TableFile | null>(null);
  const offer = (table: Table, format: TableFile['format']): void =>
    holdsText(table) ? setAsking({ table, format }) : saveTable({ table, format });
  const answer = (table: Table): void => {
    attempt(() => saveTable({ ...asking!, table }));
    setAsking(null);
  };
  const actions = [
    ...images,
    { label: 'Data as CSV', icon: FileSpreadsheet, run: () => offer(table(), 'csv') },
    { label: 'Table as Markdown', icon: FileText, run: () => offer(readable(), 'md') },
  ];
  return (
    <>
      <Menu label={`Export ${title}`} icon={Download} actions={actions} />
      {asking && (
        <Dialog
          title="This export holds corpus text"
          onClose={() => setAsking(null)}
          actions={
            <>
              <Button onClick={() => answer(withoutText(asking.table))}>Leave the text out</Button>
              <Button variant="primary" onClick={() => answer(asking.table)}>
                Include the text
              </Button>
            </>
          }
        >
          <p>
            Whoever gets the file can read these sentences, and any cells of their rows that it
            shows. Its other numbers are the same either way.
          </p>
        </Dialog>
      )}
    </>
  );
}
