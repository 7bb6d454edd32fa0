/** What every figure offers: a larger view beside its table twin, and exports. */
import { Table2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { FigureMenu } from '../export/FigureMenu.tsx';
import { DataTable, Dialog, IconButton } from '../kit/index.ts';
import { tableOf, type Chart } from './chart.ts';
import { Legend } from './Legend.tsx';
import { Plot } from './Plot.tsx';
import './plots.css';

interface FigureActionsProps {
  title: string;
  /** Called only on request, since a map's chart is costly to make. */
  chart: () => Chart;
}

export function FigureActions({ title, chart }: FigureActionsProps): ReactNode {
  return (
    <div className="figure-actions">
      <IconButton
        size="small"
        icon={Table2}
        label={`${title}: enlarge, with its table`}
        dialog={(close) => <Enlarged make={chart} onClose={close} />}
      />
      <FigureMenu chart={chart} title={title} />
    </div>
  );
}

function Enlarged({ make, onClose }: { make: () => Chart; onClose: () => void }): ReactNode {
  // It holds still while the run goes on.
  const [chart] = useState(make);
  const table = useMemo(() => tableOf(chart), [chart]);
  return (
    <Dialog title={chart.title} shape="wide" onClose={onClose}>
      <div className="twins">
        <div className="figure column">
          <Legend series={chart.series} />
          <Plot chart={chart} />
        </div>
        <DataTable table={table} />
      </div>
    </Dialog>
  );
}
