"""Synthetic logs of any size, in the formats of Megatron-LM, Transformers, DeepSpeed, NCCL and the kernel.

Each writer takes a seeded `random.Random`.
"""

from itertools import count

RANKS = 64
OUT_OF_MEMORY = "[rank3]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.\n"
_WARNINGS = (
    "[rank9]: UserWarning: Detected call of `lr_scheduler.step()` before `optimizer.step()`.\n",
    "[rank5]:[W614 10:00:00.000000000 socket.cpp:469] [c10d] waitForInput: poll for socket timed out\n",
    "node3:4024:4100 [0] transport/net_ib.cc:203 NCCL WARN NET/IB : mlx5_0:1 Got async event : port error\n",
)


def clock(seconds):
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours % 24:02}:{minute:02}:{second:02}"


def _training_step(step, chance):
    at, loss, rate = f"2026-06-{1 + step // 86400 % 28:02} {clock(step)}", chance.random(), chance.random()
    rank = chance.randrange(RANKS)
    yield (
        f" [{at}] iteration {step:8}/ 9000000 | consumed samples: {step * 512:12} | elapsed time per "
        f"iteration (ms): {rate * 900:.1f} | learning rate: {rate / 1e4:.6E} | global batch size:   512 | lm "
        f"loss: {loss * 4:.6E} | loss scale: 1.0 | grad norm: {rate:.3f} | number of skipped iterations:   0 "
        "| number of nan iterations:   0 |\n"
    )
    yield f"{{'loss': {loss:.4f}, 'grad_norm': {rate}, 'learning_rate': {rate / 1e4}, 'step': {step}}}\n"
    yield (
        f"[{at},{step % 1000:03}] [INFO] [timer.py:264:stop] epoch=0/micro_step={step}/global_step={step}, "
        f"RunningAvgSamplesPerSec={rate * 99}, MemAllocated={loss * 70:.2f}GB, MaxMemAllocated=71.3GB\n"
    )
    yield f"[rank{rank}]: {at} INFO step {step} | loss {loss:.4f} | tokens/s {chance.randrange(9999)}\n"
    if step % 10 == 0:
        bars = (
            f"\r{n:3}%|{'█' * (n // 10):10}| {n}/100 [00:{n // 2:02}<00:09, {rate:.2f}it/s]"
            for n in (7, 53, 100)
        )
        yield "".join(bars) + "\n"
    if step % 1000 == 0:
        yield f"  successfully saved checkpoint from iteration {step:7} to /data/run7 [ t 1/8, p 1/1 ]\n"


def write_job_log(file, size_bytes, chance):
    """Training that meets a few warnings, and ends with rank 3 out of memory."""
    warnings = list(_WARNINGS)
    for step in count(1, 100):
        file.write("".join(line for n in range(step, step + 100) for line in _training_step(n, chance)))
        written = file.tell()
        if warnings and written > size_bytes / (len(warnings) + 1):
            file.write(warnings.pop())
        if written >= size_bytes:
            break
    file.write(OUT_OF_MEMORY)


def _nccl(rank):
    return f"node{rank // 8}:{4000 + rank}:{4000 + rank} [{rank % 8}] NCCL INFO "


def _nccl_init(rank):
    place = f"comm 0x55{rank:04x}a0 rank {rank} nranks {RANKS} cudaDev {rank % 8} nvmlDev {rank % 8}"
    place += f" busId {0x18000 + rank % 8 * 0x10000:x} commId 0x9f3c1e"
    yield f"ncclCommInitRank {place} - Init START"
    yield "NET/IB : Using [0]mlx5_0:1/IB [RO]; OOB eth0:10.0.0.7<0>"
    yield from (
        f"Channel {n:02}/0 : {rank}[{rank % 8}] -> {rank ^ 1}[{rank % 8 ^ 1}] via P2P/CUMEM"
        for n in range(16)
    )
    yield from (f"init.cc:{n} Cuda Host Alloc Size 4096 pointer 0x7f{rank:02x}{n:04x}000" for n in range(99))
    yield f"ncclCommInitRank {place} - Init COMPLETE"


def collective(rank, sequence, operation, elements, chance):
    buffer = f"0x7f{chance.getrandbits(32):08x}00"
    yield (
        f"{_nccl(rank)}{operation}: opCount {sequence:x} sendbuff {buffer} recvbuff {buffer} "
        f"count {elements} datatype 9 op 0 root 0 "
        f"comm 0x55{rank:04x}a0 [nranks={RANKS}] stream 0x55{rank:04x}f0\n"
    )
    if rank == 0:
        yield f"{_nccl(rank)}{elements * 2} Bytes -> Algo 1 proto 2 time {chance.random() * 999:f}\n"


def write_nccl_log(file, size_bytes, chance):
    """NCCL_DEBUG=INFO with NCCL_DEBUG_SUBSYS=ALL. In the end rank 11 enters the wrong collective."""
    file.writelines(f"{_nccl(rank)}{line}\n" for rank in range(RANKS) for line in _nccl_init(rank))
    ranks = list(range(RANKS))
    for sequence in count():
        is_last = file.tell() >= size_bytes
        operation = "AllReduce" if is_last else chance.choice(("AllReduce", "AllGather", "ReduceScatter"))
        elements = chance.randrange(1, 200) * 65536
        chance.shuffle(ranks)
        calls = ((rank, "Broadcast" if is_last and rank == 11 else operation) for rank in ranks)
        file.write(
            "".join(line for rank, own in calls for line in collective(rank, sequence, own, elements, chance))
        )
        if is_last:
            break
    file.write(
        "[rank0]:[E614 10:10:00.000000000 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective "
        f"operation timeout: WorkNCCL(SeqNum={sequence}, OpType=ALLREDUCE, NumelIn={elements}, "
        f"NumelOut={elements}, Timeout(ms)=600000) ran for 600050 milliseconds before timing out.\n"
    )


def write_xid_storm(file, lines, chance):
    """As dmesg prints it."""
    for number in range(lines):
        unit = f"(GPC {chance.randrange(8)}, TPC {chance.randrange(8)}, SM {chance.randrange(2)})"
        file.write(
            f"[{9000 + number / 1e4:.6f}] NVRM: Xid (PCI:0000:41:00): 13, pid=4821, name=python, "
            f"Graphics SM Warp Exception on {unit}: Out Of Range Address\n"
        )


def write_varied_xid_storm(file, lines, chance):
    """Each line has a process and an address of its own."""
    for number in range(lines):
        file.write(
            f"[{9000 + number / 1e4:.6f}] NVRM: Xid (PCI:0000:41:00): 31, pid={chance.randrange(99999)}, "
            "name=python, Ch 00000008, intr 00000000. MMU Fault: ENGINE GRAPHICS GPCCLIENT_T1_0 faulted @ "
            f"0x7f_{chance.getrandbits(32):08x}. Fault is of type FAULT_PDE ACCESS_TYPE_VIRT_READ\n"
        )


def write_aer_storm(file, lines, chance):
    """As syslog keeps it, four lines to an error."""
    uptime_s = 9000.0
    for _ in range(lines // 4):
        bit, name = chance.choice(((0, "RxErr"), (6, "BadTLP"), (7, "BadDLLP")))
        layer = "Data Link Layer" if bit else "Physical Layer"
        for message in (
            "pcieport 0000:40:01.1: AER: Corrected error received: 0000:41:00.0",
            f"nvidia 0000:41:00.0: PCIe Bus Error: severity=Corrected, type={layer}, (Receiver ID)",
            f"nvidia 0000:41:00.0:   device [10de:20f1] error status/mask={1 << bit:08x}/0000a000",
            f"nvidia 0000:41:00.0:    [{bit:2}] {name:22}",
        ):
            uptime_s += chance.randrange(1, 4000) / 1e6
            file.write(f"Jun 14 {clock(uptime_s)} node7 kernel: [{uptime_s:.6f}] {message}\n")
