from systems.core.play.system import System

__all__ = ["System"]
