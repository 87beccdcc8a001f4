import type { Dimension, Stats } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { Badge } from '../../components/badge';
import { SmallChart } from '../../components/changes-chart';
import { DropZone } from '../../components/drop-zone';
import { Figures } from '../../components/figures';
import { Loaded } from '../../components/loaded';
import { Empty, PageHeader } from '../../components/page';
import { Paged } from '../../components/paged';
import { Offered, useMay } from '../../components/roles';
import { plural } from '../../format/numbers';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { Link } from '../../navigation/router';
import { navigateWithFile } from '../load/handover';

type Listed = Dimension & { overdue: boolean };

export function DimensionsPage() {
  return (
    <>
      <PageHeader title="Dimensions">
        <Offered to="admin">
          <Link className="button primary" to="/new">
            New dimension
          </Link>
        </Offered>
      </PageHeader>
      <Paged<Listed> name="dimensions" url="/v1/dimensions" size={24} empty={<Welcome />}>
        {(dimensions) => (
          <ul className="cards">
            {dimensions.map((dimension) => (
              <DimensionCard key={dimension.name} dimension={dimension} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

function DimensionCard({ dimension: { name, businessKey, attributes, overdue } }: { dimension: Listed }) {
  const stats = useResource<Stats>(dimensionUrl(name, 'stats'));
  return (
    <li className="card">
      <h2>
        <Link to={dimensionPath(name)}>{name}</Link> {overdue && <Badge word="overdue" />}
      </h2>
      <p className="muted">
        By {businessKey.map((column) => column.name).join(', ')}, with {plural(attributes.length, 'attribute')}
      </p>
      <Loaded resource={stats}>
        {(data) => (
          <>
            <Figures figures={{ 'Live members': data.live, Versions: data.versions, Batches: data.batches }} />
            {data.changes.length > 0 ? (
              <SmallChart trend={{ step: data.step, periods: data.changes }} />
            ) : (
              <p className="no-chart">No changes yet</p>
            )}
          </>
        )}
      </Loaded>
    </li>
  );
}

function Welcome() {
  if (!useMay('admin')) return <Empty title="No dimensions">None is registered, or your key reaches none.</Empty>;
  return (
    <section className="welcome">
      <h2>Start with a file</h2>
      <p className="muted">
        An extract of customers, products or stores will do. Dimkeeper suggests a definition for it, and each later
        extract adds to its history.
      </p>
      <DropZone
        prompt="Drop a file here"
        onFile={(file) => navigateWithFile('/new', { upload: { file, reading: {} } })}
      />
    </section>
  );
}
