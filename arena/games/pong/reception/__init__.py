from arena.games.pong.reception.reception import PongReception

RECEPTION = PongReception
