export interface Device {
  name: string;
  host: string;
  port: number;
  platform: string;
  username: string;
  key_file?: string;
  password_env?: string;
  netconf_port?: number;
}

export interface Inventory {
  devices: Device[];
  known_hosts: string;
}

export async function readInventory(_path: string): Promise<Inventory> {
  throw new Error("To be built.");
}
