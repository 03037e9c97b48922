"""The rules: `world` plays a tick, by the stages in its neighbours."""
