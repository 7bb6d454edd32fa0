/** The maps' key, and the choice of layout, colour and sentences. */
import { Search, X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Frame } from '../../../evaluation/frame.ts';
import { columnsOf, hasText } from '../../../storage/history.ts';
import { Button, formatCount, Select } from '../../kit/index.ts';
import { useColourBy, useFound, useScene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { colourByColumn, type ColourBy } from './columns.ts';
import { MapLegend } from './MapLegend.tsx';
import { shadingOf } from './shading.ts';

const COLOURINGS: { value: ColourBy; label: string }[] = [
  { value: 'style', label: 'Colour by style' },
  { value: 'length', label: 'Colour by length' },
  { value: 'confidence', label: 'Colour by probe confidence' },
];

const LAYOUTS = { tsne: 't-SNE', principal: 'PCA' };

const HOW_DRAWN =
  't-SNE keeps neighbours together, and evens out crowding. PCA projects on the first two principal components, which shows the shape of a thin space.';

export function MapTools({ frame }: { frame: Frame }): ReactNode {
  const { sample } = useScene();
  const colourBy = useColourBy();
  const layout = useView((view) => view.layout);
  const search = useView((view) => view.search);
  const found = useFound();
  const shading = shadingOf(colourBy, sample, frame.maps.content);
  const columns = useMemo(() => columnsOf({ sample }), [sample]);
  const colourings = [
    ...COLOURINGS.filter(({ value }) => value !== 'length' || hasText({ sample })),
    ...columns.map((name) => ({ value: colourByColumn(name), label: `Colour by “${name}”` })),
  ];
  return (
    <div className="map-tools row wrap">
      <MapLegend shading={shading} />
      {found && (
        <Button
          variant="quiet"
          size="small"
          icon={X}
          title="Show all again"
          onClick={() => setView({ lassoed: null, search: '' })}
        >
          {formatCount(found.length)} found
        </Button>
      )}
      {frame.maps.content.principal && (
        <Select
          className="inline-select"
          aria-label="Layout"
          title={HOW_DRAWN}
          options={LAYOUTS}
          value={layout}
          onChange={(chosen) => setView({ layout: chosen })}
        />
      )}
      <Select
        className="inline-select map-colouring truncate"
        aria-label="Colour by"
        options={colourings}
        value={colourBy}
        onChange={(chosen) => setView({ colourBy: chosen })}
      />
      {hasText({ sample }) && (
        <label className="map-search row small muted">
          <Search aria-hidden />
          <input
            type="search"
            dir="auto"
            aria-label="Search the sentences"
            placeholder="Search"
            value={search}
            onChange={(event) => setView({ search: event.target.value })}
            onKeyDown={({ key }) => key === 'Enter' && setView({ tab: 'sentences' })}
          />
        </label>
      )}
    </div>
  );
}
