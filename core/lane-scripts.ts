// Each change to a lane is one Lua script, and so atomic. KEYS[1] is the lane's list of items, KEYS[2] the set of
// lanes that hold any, and ARGV[1] the lane's name.

/** KEYS[3] remembers the item's id. ARGV: the item, the time, and how long to remember (0: it has no id). */
export const PUSH = `
if ARGV[4] ~= '0' and not redis.call('SET', KEYS[3], 1, 'NX', 'EX', ARGV[4]) then return 0 end
redis.call('RPUSH', KEYS[1], ARGV[2])
redis.call('ZADD', KEYS[2], 'NX', ARGV[3], ARGV[1])
return 1`;

/** KEYS[3] is the claim, ARGV[2] the new fencing token. Returns the head, its attempt and how many wait behind it. */
export const CLAIM = `
local head = redis.call('LINDEX', KEYS[1], 0)
if not head then
  redis.call('ZREM', KEYS[2], ARGV[1])
  return nil
end
redis.call('HSET', KEYS[3], 'token', ARGV[2])
return {head, redis.call('HINCRBY', KEYS[3], 'attempt', 1), redis.call('LLEN', KEYS[1]) - 1}`;

/** After the token come commands, each preceded by its length. Returns the items left, or -1 for a stale token. */
export const COMMIT = `
if redis.call('HGET', KEYS[3], 'token') ~= ARGV[2] then return -1 end
local at = 3
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, at + length))
  at = at + length + 1
end
redis.call('DEL', KEYS[3])
redis.call('LPOP', KEYS[1])
local left = redis.call('LLEN', KEYS[1])
if left == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end
return left`;
