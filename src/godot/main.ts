import { version } from "../../package.json";

/** What GDScript reaches through `IFHost.engine()`. It is a class instance, so it arrives there as a handle. */
class Engine {
  version(): string {
    return version;
  }
}

export default new Engine();
