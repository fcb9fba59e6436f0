import { useId } from "preact/hooks";

interface Props<Value extends string> {
  legend: string;
  labels: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ legend, labels, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="segments">
        {(Object.keys(labels) as Value[]).map((each) => (
          <label key={each}>
            <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
            {labels[each]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
