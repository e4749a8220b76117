# Builds the throw-away root and enters it. The mounts exist only in the new namespace.
# $1 the new root, $2 the folder of clients, $3 the node binary, $4 the job as JSON.
set -e
ip link set lo up
cd "$1"

read_only() {
  mount --bind "$1" "$2"
  mount -o remount,bind,ro "$2"
}

mkdir -p usr clients node proc dev/pts tmp
touch node/node
read_only /usr usr
read_only "$2" clients
read_only "$3" node/node
for folder in bin lib lib64 sbin; do ln -s "usr/$folder" "$folder"; done
for device in null zero random urandom tty; do
  touch "dev/$device"
  mount --bind "/dev/$device" "dev/$device"
done
mount -t proc proc proc
mount -t devpts -o newinstance devpts dev/pts
ln -s /proc/self/fd dev/fd
ln -s pts/ptmx dev/ptmx

exec chroot . /node/node /sandbox/inside.mjs "$4"
